"""Who may cut a promo for a match, until when, and how much."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

from legion.core.refusals import Refusal
from legion.engine.phrases import count_of
from matches.shows.card import show_of
from matches.shows.models import Match, Show
from matches.stables.models import Member
from matches.stories.models import MatchPromo, Piece, Submission
from matches.stories.previewing import spend_preview
from matches.stories.prose import count_words
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

MOST_ADDRESSED = 8
"""With more opponents than this, a promo isn't taken to be about each of them."""


def promo_of(piece: Piece) -> MatchPromo | None:
    if piece.kind != Piece.Kind.PROMO:
        return None
    promos = MatchPromo.objects.select_related("match__show__season", "speaker")
    return promos.defer("match__bout").filter(piece=piece).first()


def takes_promos(show: Show) -> bool:
    is_coming = show.state in (Show.State.ANNOUNCED, Show.State.LOCKED)
    return is_coming and show.season.finished_at is None


def voices_in(match: Match, handlers: Iterable[Handler]) -> dict[Wrestler, int]:
    """Their characters who may speak, each with the id of the wrestler that they speak for."""
    managers = dict(match.entrants.values_list("wrestler", "wrestler__managed_by"))
    in_it = match.entrants.values("wrestler")
    members = Member.objects.current()
    spells = members.filter(stable__in=members.filter(wrestler__in=in_it).values("stable"))
    rows = list(spells.values_list("stable", "wrestler"))
    booked = {stable: member for stable, member in rows if member in managers}
    speaks_for = {member: booked[stable] for stable, member in rows}
    speaks_for |= {manager: client for client, manager in managers.items() if manager}
    speaks_for |= {pk: pk for pk in managers}
    own = Wrestler.objects.filter(status=Wrestler.Status.ACTIVE, handler__in=handlers)
    ordered = sorted(
        own.filter(pk__in=speaks_for).only("name"), key=lambda one: one.pk not in managers
    )
    return {one: speaks_for[one.pk] for one in ordered}


def opponents_of(promo: MatchPromo) -> QuerySet[Wrestler]:
    places = promo.match.entrants
    others = places.exclude(side__in=places.filter(wrestler=promo.speaks_for_id).values("side"))
    return Wrestler.objects.filter(pk__in=others.values("wrestler")).only("name", "handler")


def why_too_late(promo: MatchPromo) -> str:
    """Why a draft can no longer join its match. One that was posted in time keeps its place."""
    if promo.posted_at:
        return ""
    if not takes_promos(show := show_of(promo.match)):
        return f"The build-up to {show} is over."
    voices = voices_in(promo.match, promo.piece.authors.all())
    if voices.get(promo.speaker) != promo.speaks_for_id:
        return f"You no longer speak for {promo.speaker} in that match."
    return ""


def _standing(match: Match, speaker: Wrestler) -> QuerySet[MatchPromo]:
    is_sent = Q(piece__handed_in_at__isnull=False) | Q(piece__submission__isnull=False)
    return match.promos.filter(is_sent, speaker=speaker)


def require_room(match: Match, speaker: Wrestler) -> None:
    most, posted = show_of(match).season.promos_per_match, _standing(match, speaker).count()
    if most and posted >= most:
        raise Refusal(
            f"{speaker} has posted {count_of(posted, 'promo')} for this match, "
            f"and the limit is {most}. Edit one, or take one back."
        )


def most_words(promo: MatchPromo | None) -> int | None:
    """A promo that was posted under a higher limit may stay as long as it is."""
    if not promo or not (most := show_of(promo.match).season.promo_words) or why_too_late(promo):
        return None
    waiting = Submission.objects.filter(piece=promo.piece_id).values_list("text", flat=True)
    return max(most, *map(count_words, [promo.piece.body, *waiting]))


def count_ahead(writer: Handler, piece: Piece) -> None:
    """Before handing in. Reading a long draft is slow, so do it while no action is kept waiting."""
    if most_words(promo_of(piece)):
        spend_preview(writer, piece.draft)
        count_words(piece.draft)


def join_the_build_up(piece: Piece) -> None:
    """A step, as a draft is handed in. Too late for its match, it goes out between shows."""
    if not (promo := promo_of(piece)):
        return
    if why_too_late(promo):
        promo.delete()
        return
    if not _standing(promo.match, promo.speaker).contains(promo):
        require_room(promo.match, promo.speaker)
    if (most := most_words(promo)) and (words := count_words(piece.draft)) > most:
        raise Refusal(
            f"This promo has {words:,} words, and the limit is {most:,}. "
            f"Your draft is saved: cut {words - most:,}, and post it again."
        )
    promo.posted_at = promo.posted_at or timezone.now()
    promo.save(update_fields=["posted_at"])
