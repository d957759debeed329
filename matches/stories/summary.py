"""The one notice that sums up a show for a handler, and telling those who follow it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from datetime import tzinfo

from django.contrib.auth.models import AnonymousUser

from legion.core.clock import in_words, zone_named
from legion.core.models import League, Notice
from legion.core.notices import notify, sum_up_again
from legion.engine.phrases import count_of
from matches.results.models import Outcome
from matches.shows.billing import Card, cards_for
from matches.shows.models import Entrant, Match, Show, with_line_ups
from matches.stories.following import followed_matches, followed_pieces
from matches.stories.models import MatchPromo
from roster.accounts.models import Handler


def summarise(about: str, people: Collection[int]) -> Iterator[tuple[int, str]]:
    """It reads results as the public does. Only those in a match learn that it has one."""
    shows = Show.objects.exclude(state=Show.State.DRAFT)
    if not (show := shows.filter(pk=about.removeprefix("show ")).first()):
        return
    wrestling, writing, following = _wrestling(show), _writing(show), followed_matches(show)
    wanted = {pk for one in people for pk in wrestling[one] | writing[one] | following[one]}
    cards = cards_for(show.matches.filter(pk__in=wanted).defer("bout"), AnonymousUser())
    results = Outcome.objects.live().filter(match__in=wanted, published_at=None)
    embargoed = set(results.values_list("match", flat=True))
    promos = MatchPromo.objects.published().filter(match__in=wanted)
    promos_cut = Counter(promos.values_list("match", flat=True))
    league_zone = League.current().zone
    for one, zone in Handler.objects.filter(pk__in=people).values_list("pk", "time_zone"):
        for card in sorted(cards, key=lambda card: card.match.pk not in wrestling[one]):
            pk = card.match.pk
            billed = _billed(card, show, promos_cut[pk])
            secret = " It has its result, under embargo." if pk in embargoed else ""
            if pk in wrestling[one]:
                writes = " You write it." if pk in writing[one] and not show.is_published else ""
                yield one, f"Your match: {billed}{writes}{secret}"
            elif pk in writing[one]:
                yield one, f"You write: {billed}{secret}"
            elif pk in following[one]:
                yield one, f"You follow: {billed}"
        is_writing = bool(wrestling[one] or writing[one])
        for line in _times(show, zone_named(zone) or league_zone, bool(wrestling[one]), is_writing):
            yield one, line
    if show.is_published:
        yield from _segments(show, people)


def _wrestling(show: Show) -> dict[int, set[int]]:
    places = Entrant.objects.filter(match__show=show, wrestler__handler__isnull=False)
    return _by_handler(places.values_list("wrestler__handler", "match"))


def _writing(show: Show) -> dict[int, set[int]]:
    writers = Match.writers.through.objects.filter(match__show=show)
    return _by_handler(writers.values_list("handler", "match"))


def _by_handler(pairs: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    matches = defaultdict(set)
    for handler, match in pairs:
        matches[handler].add(match)
    return matches


def _billed(card: Card, show: Show, promos: int) -> str:
    if show.is_published:
        return f"{card.title}. {card.official_result}"
    stakes = "".join(f", for {belt.the_name}" for belt in card.at_stake)
    build_up = f" {count_of(promos, 'promo')} so far." if promos else ""
    return f"{card.title}{stakes}.{build_up}"


def _times(show: Show, zone: tzinfo, wrestles: bool, writes: bool) -> Iterator[str]:
    if show.is_published:
        return
    if wrestles and show.card_is_open and show.sheet_deadline:
        yield f"Sheets lock {in_words(show.sheet_deadline, zone)}."
    if writes and show.writing_deadline:
        yield f"Writing is due {in_words(show.writing_deadline, zone)}."
    if show.publish_at:
        yield f"{show} goes out {in_words(show.publish_at, zone)}."


def _segments(show: Show, people: Collection[int]) -> Iterator[tuple[int, str]]:
    followed = followed_pieces(show)
    for piece in show.pieces.published().filter(match=None).only("title", "kind", "show"):
        yield from ((one, f"You follow: “{piece}”.") for one in people if piece.pk in followed[one])


def tell_of_bookings(show: Show, among: Container[int] | None = None) -> None:
    """A step. Followers hear of a match that their summary doesn't name yet."""
    if show.state == Show.State.DRAFT:
        return
    if following := followed_matches(show):
        matches = show.matches.defer("bout").prefetch_related(with_line_ups())
        titles = {match.pk: str(match) for match in matches}
        latest = Notice.objects.filter(about=show.key, is_replaced=False)
        known = dict(latest.values_list("recipient", "summary"))
        untold = [
            one
            for one, pks in following.items()
            if (among is None or one in among)
            and any(f": {titles[pk]}" not in known.get(one, "") for pk in pks)
        ]
        _tell(untold, show, f"A match that you follow is on {show}")
    sum_up_again(show.key)


def tell_of_terms() -> None:
    """A step, for when a substitute or a title may have changed any card."""
    under_way = (Show.State.ANNOUNCED, Show.State.LOCKED)
    for show in Show.objects.filter(state__in=under_way, season__finished_at=None):
        tell_of_bookings(show)


def tell_followers_it_is_out(show: Show) -> None:
    """A step. Those who wrestle or write on it are told anyway."""
    public = set(show.pieces.published().values_list("pk", flat=True))
    readers = {one for one, pks in followed_pieces(show).items() if pks & public}
    followers = (readers | {*followed_matches(show)}) - {*_wrestling(show), *_writing(show)}
    _tell(followers, show, f"{show} is out")


def _tell(ids: Collection[int], show: Show, subject: str) -> None:
    notify(
        Handler.objects.filter(pk__in=ids), subject, link=show.get_absolute_url(), about=show.key
    )
