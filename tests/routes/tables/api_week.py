from django.utils import timezone

from league.awards.finish import end_season_early
from league.booking.orders import issue_challenge
from league.entries.actions import close_entries, save_entry
from league.seasons.weeks import lay_out_weeks
from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from matches.shows.card import Booking, set_card
from matches.shows.models import Match
from matches.stories.writers import claim_match
from matches.titles.actions import create_belt
from matches.titles.models import Belt
from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from roster.wrestlers.api.characters import EXAMPLE_LIST
from roster.wrestlers.models import Wrestler
from tests.league.draft.weekend import Weekend
from tests.routes.route import CAPTAIN, COMMISSIONER, EVERYONE, LOGGED_IN, OWNER, STAFF, Route
from tests.routes.tables.writing import draft, out
from tests.support.leagues import roll_now
from tests.support.people import make_wrestler

STEPS = {"announced": shows.announce_show, "locked": shows.lock_show, "rolled": roll_now}
STEPS["published"] = shows.publish_show
REASON = {"reason": "As agreed"}
LEADERS = CAPTAIN | COMMISSIONER


def named(name):
    return Wrestler.objects.get(name=name)


def just_today():
    return dict.fromkeys(["away_from", "away_until"], str(timezone.localdate()))


def season(world):
    """The captain leads the Reds, with Skipper. The owner's wrestler is one of the Blues."""
    season = Season.current()
    lay_out_weeks(season)
    join_team(make_wrestler("Skipper", world.captain), form_team(season, "Reds"), captain=True)
    join_team(world.wrestler, form_team(season, "Blues"))
    return [season.pk]


def week(number):
    return lambda world: [Season.objects.get(pk=season(world)[0]).shows.get(week=number).pk]


def match(until="announced", *, written=False):
    def make(world):
        season(world)
        show, sides = (
            Season.current().shows.get(week=1),
            [[world.wrestler], [make_wrestler("Rival")]],
        )
        booking = Booking("singles", sides, is_written=written)
        [booked] = set_card(actor=world.booker, show=show, bookings=[booking])
        for step in list(STEPS.values())[: ["draft", *STEPS].index(until)]:
            step(actor=world.booker, show=show)
        return [booked.pk]

    return make


def show(until="announced"):
    return lambda world: [Match.objects.get(pk=match(until)(world)[0]).show_id]


def extra_show(world):
    return [Season.current().shows.create(kind="special", title="Brawl").pk]


def claimed(world):
    claim_match(actor=world.owner, match=Match.objects.get(pk=match()(world)[0]))
    return [Match.objects.get().pk]


def entered(world, *, closed=False):
    written = Match.objects.get(pk=match(written=True)(world)[0])
    save_entry(actor=world.owner, match=written, wrestler=world.wrestler, text="Mine")
    if closed:
        close_entries(actor=world.booker, match=written)
    return [written.pk]


def and_owned(first):
    return lambda world: [*first(world), world.wrestler.pk]


def challenge(world, *, by_reds):
    [pk] = week(1)(world)
    two = [named("Skipper"), world.wrestler][:: 1 if by_reds else -1]
    one = Season.current().shows.get(pk=pk)
    return [
        issue_challenge(actor=world.commissioner, show=one, challenger=two[0], opponent=two[1]).pk
    ]


def reds(world):
    return Season.current().teams.get(name="Reds").pk


def picking(world):
    weekend = Weekend(wrestlers=3, size=2)
    Wrestler.objects.filter(name="W1").update(handler=world.captain)
    return [weekend.started().team(1).pk]


def ended(world, *, level=False):
    """With no results the teams are level. Otherwise the Blues have won."""
    if level:
        season(world)
    else:
        written = Match.objects.get(pk=match("locked", written=True)(world)[0])
        enter_written_result(actor=world.booker, match=written, winning_sides=[0])
        shows.publish_show(actor=world.booker, show=written.show)
    end_season_early(actor=world.commissioner, season=Season.current(), **REASON)
    return [Season.current().pk]


def belt(world):
    return [create_belt(actor=world.commissioner, name="The Belt", size=Belt.Size.SINGLES).pk]


def singles(world):
    return {"type": "singles", "sides": [[world.wrestler.pk], [named("Skipper").pk]]}


def slot(world):
    return {"key": f"match-{Match.objects.get().pk}"}


def row(name, method, allowed, arguments=lambda world: [], body=None):
    data = body if callable(body) else lambda world: body or {}
    return Route(f"api-{name}", allowed, arguments, (method,), data)


SHOWS = [
    row("shows", "GET", EVERYONE),
    row("shows", "POST", STAFF, body={"title": "Brawl"}),
    *(row(x, "GET", EVERYONE, show()) for x in ("show", "show-seals", "show-order", "show-award")),
    *(row(x, "GET", STAFF, show()) for x in ("show-progress", "show-card")),
    row("show", "PATCH", STAFF, extra_show, {"title": "Big Brawl"}),
    row("show", "DELETE", STAFF, extra_show),
    row("show-times", "PATCH", STAFF, extra_show, {"publish_at": "2090-01-01T20:00:00Z"}),
    row("show-rules", "PUT", STAFF, extra_show, {"rules": ["stamina"]}),
    row("show-book", "POST", STAFF, week(1)),
    row("show-card", "POST", STAFF, week(1), singles),
    row("show-announce", "POST", STAFF, show("draft")),
    *(row(x, "POST", STAFF, show()) for x in ("show-lock", "show-roll")),
    row("show-call-off", "POST", STAFF, show("locked"), REASON),
    row("show-unlock", "POST", STAFF, show("locked"), REASON),
    row("show-publish", "POST", STAFF, show("rolled")),
    row("show-order-move", "POST", STAFF, show(), lambda world: slot(world) | {"place": 1}),
    row(
        "show-order-nudge",
        "POST",
        STAFF,
        lambda w: [Match.objects.get(pk=claimed(w)[0]).show_id],
        slot,
    ),
    row("show-order", "PUT", STAFF, show(), lambda world: {"keys": [slot(world)["key"]]}),
    row("show-writers", "GET", STAFF, show()),
    row("show-writers", "PUT", STAFF, show(), {"matches": []}),
    row("show-nudge-all", "POST", STAFF, lambda w: [Match.objects.get(pk=claimed(w)[0]).show_id]),
    row("show-award", "PUT", STAFF, show("published"), lambda w: {"wrestler": w.wrestler.pk}),
]
MATCHES = [
    row("match", "DELETE", STAFF, match()),
    row("match-booking", "PUT", STAFF, match(), singles),
    row("match-titles", "PUT", STAFF, match(), lambda world: {"titles": belt(world)}),
    row("match-finish", "GET", STAFF, match()),
    row("match-finish", "PUT", STAFF, match(), {"finish": "escaping the cage"}),
    row("match-word", "GET", OWNER, and_owned(match())),
    row("match-word", "PUT", OWNER, and_owned(match()), {"word": "clover"}),
    row(
        "match-substitute",
        "POST",
        STAFF,
        match(),
        lambda world: {"outgoing": world.wrestler.pk, "incoming": named("Skipper").pk, **REASON},
    ),
    row(
        "match-list",
        "POST",
        STAFF,
        match("locked"),
        lambda world: {"wrestler": world.wrestler.pk, "strategy": EXAMPLE_LIST, **REASON},
    ),
    row("match-roll", "POST", STAFF, match("locked")),
    row("match-ruling", "POST", STAFF, match("locked"), {"by": "draw", "seen": 0, **REASON}),
    row("match-void", "POST", STAFF, match("rolled"), {"roll_again": False, "seen": 1, **REASON}),
    row("entries", "GET", EVERYONE, entered),
    row("entry", "GET", OWNER, and_owned(entered)),
    row("entry", "PUT", OWNER, and_owned(entered), {"version": 1, "text": "Better"}),
    row("entries-close", "POST", STAFF, entered),
    row(
        "match-winners",
        "POST",
        STAFF,
        lambda world: entered(world, closed=True),
        lambda world: {"winners": [world.wrestler.pk], "seen": 0},
    ),
    row("titles", "GET", EVERYONE),
    row("title", "GET", EVERYONE, belt),
]
WRITING = [
    row("pieces", "GET", EVERYONE),
    row("piece", "GET", EVERYONE, out),
    row("drafts", "GET", LOGGED_IN),
    row("drafts", "POST", LOGGED_IN, body={"kind": "promo"}),
    *(row("draft", method, OWNER, draft) for method in ("GET", "DELETE")),
    row("draft", "PUT", OWNER, draft, {"version": 1, "text": "Words."}),
    row("draft-details", "PATCH", OWNER, draft, {"characters": []}),
    row("draft-hand-in", "POST", OWNER, draft, {"version": 1}),
    row("draft-take-back", "POST", OWNER, out),
    row("match-brief", "GET", OWNER | STAFF, match()),
    row("match-claim", "POST", LOGGED_IN, match("published")),
    row("match-claim", "DELETE", LOGGED_IN, claimed),
    row("match-promos", "GET", EVERYONE, match()),
    row("match-promos", "POST", OWNER, match()),
    row("match-story", "POST", OWNER | STAFF, claimed),
    row("match-share", "POST", OWNER, claimed, lambda world: {"co_writer": world.owner.pk}),
    row("match-writers", "PUT", STAFF, match(), lambda world: {"writers": [world.handler.pk]}),
]
TEAMS = [
    row("teams", "GET", EVERYONE),
    row("team", "GET", EVERYONE, picking),
    row("draft-board", "GET", EVERYONE, season),
    row("team-pick", "POST", LEADERS, picking, lambda w: {"wrestler": named("W3").pk, "number": 1}),
    row("ranked-list", "GET", LEADERS, picking),
    row("ranked-list", "PUT", LEADERS, picking, lambda world: {"wrestlers": [named("W3").pk]}),
    row("handlers-activity", "GET", STAFF),
    *(row("away", method, LOGGED_IN) for method in ("GET", "DELETE")),
    row("away", "PUT", LOGGED_IN, lambda world: [], lambda world: just_today()),
    row("absences", "GET", LOGGED_IN),
    *(row("absence", method, OWNER | STAFF, and_owned(week(1))) for method in ("PUT", "DELETE")),
    row("challenges", "GET", LOGGED_IN, week(1)),
    row(
        "challenges",
        "POST",
        LEADERS,
        week(1),
        lambda world: {"challenger": named("Skipper").pk, "opponent": world.wrestler.pk},
    ),
    row(
        "challenge-answer", "POST", LEADERS, lambda w: challenge(w, by_reds=False), {"accept": True}
    ),
    row("challenge-withdraw", "POST", LEADERS, lambda world: challenge(world, by_reds=True)),
    row("pairs", "GET", CAPTAIN | STAFF, lambda world: [*week(2)(world), reds(world)]),
    row("pairs", "PUT", LEADERS, lambda world: [*week(2)(world), reds(world)], {"pairs": []}),
]
AWARDS = [
    row("season-awards", "GET", EVERYONE, season),
    *(row(name, "POST", COMMISSIONER, ended) for name in ("awards-confirm", "cup-give")),
    row("awards-decide", "POST", COMMISSIONER, ended, {"kind": "mvp", "winners": [], **REASON}),
    row("cup-keep", "POST", COMMISSIONER, ended, REASON),
    row("cup-playoff", "POST", COMMISSIONER, lambda world: ended(world, level=True)),
]
ROUTES = [*SHOWS, *MATCHES, *WRITING, *TEAMS, *AWARDS]
