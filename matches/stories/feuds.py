"""Storylines: a name and a cast that gather matches and segments over the weeks."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from django.db.models import QuerySet
from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_name, checked_reason, checked_text, name_key
from matches.shows.card import Booking, show_of
from matches.shows.models import Match, Show
from matches.stories.models import Feud, Follow, Piece
from matches.stories.models.feuds import MAX_FEUD_NAME_LENGTH
from matches.stories.summary import tell_of_bookings
from matches.stories.telling import tell_followers
from roster.accounts.models import Handler
from roster.permissions import handles, has_interest, require_staff
from roster.wrestlers.models import Wrestler

MAX_SYNOPSIS_LENGTH = 5_000
MAX_CHARACTERS = 32
MAX_CHAPTERS = 300
MAX_FEUDS_UNDER_WAY = 50
"""That one handler started."""


def may_run(viewer: object, characters: Collection[Wrestler]) -> bool:
    is_staff = isinstance(viewer, Handler) and viewer.is_staff
    return is_staff or any(handles(viewer, character) for character in characters)


def require_runner(actor: Handler, feud: Feud) -> None:
    if not may_run(actor, list(feud.characters.all())):
        raise NotAllowed("Only staff, or a handler of one of its characters, can change a feud.")


def announced_matches() -> QuerySet[Match]:
    """The matches that a feud may show, whoever is looking."""
    on_a_show = Match.objects.filter(show__isnull=False).defer("bout")
    return on_a_show.exclude(show__state=Show.State.DRAFT)


def with_feuds(bookings: Iterable[Booking]) -> list[Booking]:
    """The bookings, with those that set two characters of a running feud at odds marked so."""
    casts = defaultdict(set)
    for feud, character in Feud.objects.public().under_way().values_list("pk", "characters"):
        casts[feud].add(character)

    def is_feud(booking: Booking) -> bool:
        sides = [{wrestler.pk for wrestler in side} for side in booking.sides]
        return any(sum(bool(side & cast) for side in sides) > 1 for cast in casts.values())

    return [replace(booking, is_feud=is_feud(booking)) for booking in bookings]


def published_segments() -> QuerySet[Piece]:
    """A match's story comes with its match."""
    return Piece.objects.published().filter(match=None).exclude(kind=Piece.Kind.PAGE)


@action
def start_feud(
    *, actor: Handler, name: str, synopsis: str, characters: Collection[Wrestler]
) -> Feud:
    if not may_run(actor, characters):
        raise Refusal("Put one of your own characters in it.", field="characters")
    theirs = Feud.objects.under_way().filter(started_by=actor)
    repeat = theirs.filter(name_key=name_key(name)).first()
    if repeat and _says_the_same(repeat, repeat.name, synopsis, characters):
        return repeat
    if theirs.count() >= MAX_FEUDS_UNDER_WAY:
        raise Refusal(f"You have {MAX_FEUDS_UNDER_WAY} feuds under way. End one first.")
    feud = Feud(started_by=actor)
    _fill(actor, feud, name, synopsis, characters)
    return feud


@action
def edit_feud(
    *,
    actor: Handler,
    feud: Feud,
    name: str,
    synopsis: str,
    characters: Collection[Wrestler],
) -> None:
    """A handler may take themselves out."""
    require_runner(actor, feud)
    if _says_the_same(feud, name, synopsis, characters):
        return
    feud.version += 1
    if (feud.name, feud.synopsis) != (name.strip(), synopsis.strip()):
        feud.reworded_by = actor
    _fill(actor, feud, name, synopsis, characters)


def _says_the_same(feud: Feud, name: str, synopsis: str, cast: Collection[Wrestler]) -> bool:
    has_same_words = (feud.name, feud.synopsis) == (name.strip(), synopsis.strip())
    return has_same_words and set(feud.characters.all()) == set(cast)


def _fill(actor: Handler, feud: Feud, name: str, synopsis: str, cast: Collection[Wrestler]) -> None:
    feud.name = checked_name(name, "The feud's name", limit=MAX_FEUD_NAME_LENGTH)
    feud.name_key = name_key(feud.name)
    feud.synopsis = checked_text(
        synopsis, "The synopsis", limit=MAX_SYNOPSIS_LENGTH, field="synopsis"
    )
    characters = set(Wrestler.objects.filter(pk__in=[one.pk for one in cast]))
    if not 2 <= len(characters) <= MAX_CHARACTERS:
        raise Refusal(f"A feud has 2 to {MAX_CHARACTERS} characters.", field="characters")
    _save(feud)
    newcomers = characters - set(feud.characters.all())
    feud.characters.set(characters)
    if Feud.objects.public().contains(feud):
        notify(
            Handler.objects.filter(wrestlers__in=newcomers).exclude(pk=actor.pk),
            f"A character of yours is in the feud {feud}",
            link=feud.get_absolute_url(),
        )


def _save(feud: Feud) -> None:
    namesakes = Feud.objects.under_way().filter(name_key=feud.name_key).exclude(pk=feud.pk)
    if feud.ended_at is None and namesakes.exists():
        raise Refusal(f"A feud called {feud} is under way already.", field="name")
    feud.save()


@action
def add_chapter(*, actor: Handler, feud: Feud, chapter: Match | Piece) -> None:
    require_runner(actor, feud)
    if feud.matches.count() + feud.pieces.count() >= MAX_CHAPTERS:
        raise Refusal(f"A feud can have {MAX_CHAPTERS} matches and segments. Start a sequel.")
    follows = Follow.objects.in_force().of(feud).exclude(handler=actor)
    followers = Handler.objects.filter(follows__in=follows)
    if isinstance(chapter, Match) and announced_matches().filter(pk=chapter.pk).exists():
        feud.matches.add(chapter)
        tell_of_bookings(show_of(chapter), among={one.pk for one in followers})
    elif isinstance(chapter, Piece) and published_segments().filter(pk=chapter.pk).exists():
        feud.pieces.add(chapter)
        # Whoever follows one of its characters heard when it came out.
        tell_followers(chapter, followers.exclude(follows__wrestler__pieces=chapter))
    else:
        raise Refusal("A feud takes matches that are announced and segments that are published.")


@action
def remove_chapter(*, actor: Handler, feud: Feud, chapter: Match | Piece) -> None:
    require_runner(actor, feud)
    if isinstance(chapter, Match):
        feud.matches.remove(chapter)
    else:
        feud.pieces.remove(chapter)


@action
def end_feud(*, actor: Handler, feud: Feud) -> None:
    require_runner(actor, feud)
    feud.ended_at = feud.ended_at or timezone.now()
    feud.save()


@action
def rekindle_feud(*, actor: Handler, feud: Feud) -> None:
    require_runner(actor, feud)
    feud.ended_at = None
    _save(feud)


@action
def remove_feud(*, actor: Handler, feud: Feud, reason: str) -> None:
    """Its matches and segments stay where they are."""
    require_staff(actor)
    own_interest = has_interest(actor, feud.characters.all())
    # Unnamed, since the name may be why it has to go.
    record(actor, "removed a feud", reason=checked_reason(reason), own_interest=own_interest)
    Notice.objects.filter(link=feud.get_absolute_url()).delete()
    feud.delete()
