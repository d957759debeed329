from league.entries.actions import save_entry
from matches.shows.actions import announce_show
from matches.shows.card import Booking, set_card
from matches.shows.models import Match, Show
from roster.seasons.models import Season
from tests.routes.route import BUTTON, COMMISSIONER, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.people import make_wrestler


def season(world):
    return [Season.current().pk]


def show(world):
    return [Show.objects.create(season=Season.current(), week=1, kind="challenge").pk]


def zenith(world):
    week = Show.objects.create(season=Season.current(), week=6, kind="zenith")
    booking = Booking("zenith", [[world.wrestler], [make_wrestler("Rival")]])
    [match] = set_card(actor=world.booker, show=week, bookings=[booking])
    announce_show(actor=world.booker, show=week)
    return [match.pk]


def revision(world):
    match = Match.objects.get(pk=zenith(world)[0])
    entry = save_entry(actor=world.owner, match=match, wrestler=world.wrestler, text="Mine")
    return [entry.pk, entry.revisions.get().pk]


ROUTES = [
    Route("show-award", STAFF, show, FORM),
    Route("show-honours", STAFF, show, FORM),
    Route("entries", EVERYONE, zenith),
    Route("entry-write", OWNER, lambda world: [*zenith(world), world.wrestler.pk], FORM),
    Route("entry-revisions", OWNER, lambda world: revision(world)[:1]),
    Route("entry-revision", OWNER, revision),
    Route("entry-restore", OWNER, revision, BUTTON),
    Route("entries-close", STAFF, zenith, FORM),
    Route("entries-winners", STAFF, zenith, BUTTON),
    Route("season-awards", EVERYONE, season),
    Route("season-awards-confirm", COMMISSIONER, season, BUTTON),
    Route("season-award", COMMISSIONER, lambda world: [*season(world), "iron-man"], FORM),
    Route("cup-give", COMMISSIONER, season, BUTTON),
    Route("cup-keep", COMMISSIONER, season, FORM),
    Route("cup-playoff", COMMISSIONER, season, BUTTON),
    Route("season-end-early", COMMISSIONER, season, FORM),
    Route("rollover", COMMISSIONER, season, FORM),
    Route("rollover-undo", COMMISSIONER, season, BUTTON),
    Route("returning", LOGGED_IN),
    Route("returning-yes", OWNER | STAFF, lambda world: [world.wrestler.pk], BUTTON),
    Route("returning-no", OWNER | STAFF, lambda world: [world.wrestler.pk], BUTTON),
]
