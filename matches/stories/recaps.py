"""The facts that a recap is told from.

The bout, the billed names and what the result meant are as of the show. Bios and announcers are
today's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256

from django.contrib.humanize.templatetags.humanize import apnumber
from django.core.cache import cache
from django.db.models import Q

from legion.core import names
from legion.core.cache import the_league
from legion.engine.markup import escape_markdown
from legion.engine.phrases import count_of
from matches.results.models import Outcome, Score
from matches.shows.billing import Card
from matches.shows.models import DECISIVE, Show
from matches.stories.models import Feud
from matches.stories.outline import Bio, Meaning, Setting, recap
from matches.stories.prose import excerpt
from matches.titles.lineage import Effect
from roster.wrestlers.models import Wrestler

LABEL = "A recap, made from the dice"
_MOST_ANNOUNCERS = 2
_MOST_BELTS = 2
_SHORT_FIELDS = ("pronouns", "alignment", "nicknames", "hometown", "entrance_music")
_ENTRANCE_LENGTH = 400


def recaps_on_show(cards: Sequence[Card]) -> dict[int, list[str]]:
    """As `recaps_of`, unless the league has turned them off."""
    return recaps_of(cards) if cards and the_league().has_recaps else {}


def recaps_of(cards: Sequence[Card]) -> dict[int, list[str]]:
    """Paragraphs by the match's id, for those of one show's cards that have a roll on view."""
    rolls = {card.outcome: card for card in cards if card.outcome and card.outcome.is_roll}
    if not rolls:
        return {}
    settings = _settings(list(rolls.values()))
    # A roll never changes, so its recap outlasts the league's edition, and its events go unread.
    keys = {
        roll.pk: sha256(repr((roll.pk, roll.created_at, setting)).encode()).hexdigest()
        for roll, setting in zip(rolls, settings, strict=True)
    }
    told = cache.get_many(keys.values())
    untold = {r.pk: one for r, one in zip(rolls, settings, strict=True) if keys[r.pk] not in told}
    for roll in Outcome.objects.filter(pk__in=untold).iterator(1):
        told[keys[roll.pk]] = recap(roll.transcript, untold[roll.pk])
        cache.set(keys[roll.pk], told[keys[roll.pk]], timeout=None)
    return {roll.match_id: told[keys[roll.pk]] for roll in rolls}


def as_a_draft(card: Card) -> str:
    """Markdown for a writer to start from. Empty, unless the card has a roll on view."""
    return "\n\n".join(map(escape_markdown, recaps_of([card]).get(card.match.pk, [])))


def _settings(cards: Sequence[Card]) -> list[Setting]:
    show = cards[0].match.show
    order = list(show.matches.values_list("pk", flat=True)) if show else [cards[0].match.pk]
    cast = {entrant.wrestler_id for card in cards for entrant in card.match.entrants.all()}
    at_the_desk = Q(kind=Wrestler.Kind.ANNOUNCER, status=Wrestler.Status.ACTIVE)
    rows = Wrestler.objects.filter(Q(pk__in=cast - {None}) | at_the_desk).order_by("pk")
    bios: dict[int | None, Bio] = {}
    announcers: dict[str, Bio] = {}
    for pk, kind, name, entrance, *short in rows.values_list(
        "pk", "kind", "name", "entrance", *_SHORT_FIELDS
    ):
        fields = dict(zip(_SHORT_FIELDS, short, strict=True))
        bios[pk] = Bio(**fields, entrance=entrance and excerpt(entrance, _ENTRANCE_LENGTH))
        if kind == Wrestler.Kind.ANNOUNCER and len(announcers) < _MOST_ANNOUNCERS:
            announcers[name] = bios[pk]
    meanings = defaultdict(list)
    if show and show.is_published:
        for pk, meaning in (*_belts(cards), *_feuds(show, cards), *_cup_race(show, order)):
            meanings[pk].append(meaning)
    settings = []
    for card in cards:
        match, entrants = card.match, card.match.entrants.all()
        absent = (corner for corner in card.corners if corner.entrants[0].removed_by)
        settings.append(
            Setting(
                night=match.show_id or match.pk,
                place=order.index(match.pk),
                is_main_event=len(order) > 1 and order[-1] == match.pk,
                stipulation=match.stipulation,
                finish=match.finish,
                belts=[belt.the_name for belt in card.at_stake],
                billed_as={one.name: one.billed_as for one in entrants if one.billed_as},
                ruled_out=[(corner.name, corner.entrants[0].removed_by) for corner in absent],
                announcers=list(announcers),
                bios=announcers | {e.name: bios[e.wrestler_id] for e in entrants if e.wrestler_id},
                meanings=meanings[match.pk],
            )
        )
    return settings


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{apnumber(number)} {count_of(number, noun, plural).partition(' ')[2]}"


def _belts(cards: Sequence[Card]) -> Iterator[tuple[int, Meaning]]:
    for card in cards:
        assert card.outcome
        # Champions who are disqualified keep the belt without winning.
        is_clean = card.outcome.by in DECISIVE and not card.outcome.disqualified_sides
        is_clean = is_clean and not any(one.removed_by for one in card.match.entrants.all())
        stocks: dict[Effect | None, str] = {
            Effect.WON: "belt won",
            Effect.WON_VACANT: "belt filled",
            Effect.RETAINED: "belt retained" if is_clean else "belt stays",
            Effect.STILL_VACANT: "belt vacant",
        }
        for one in [one for one in card.belts if one.effect in stocks][:_MOST_BELTS]:
            yield card.match.pk, Meaning(stocks[one.effect], {"belt": one.belt.the_name})


def _feuds(show: Show, cards: Sequence[Card]) -> Iterator[tuple[int, Meaning]]:
    """Of a match's feuds the oldest, and its score up to that match."""
    feuds = Feud.objects.public().filter(matches__in=[card.match for card in cards])
    of_match = {
        m: (pk, n) for m, pk, n in feuds.order_by("-pk").values_list("matches", "pk", "name")
    }
    scores = Score.objects.published().filter(
        outcome__match__feuds__in=[pk for pk, _ in of_match.values()],
        outcome__match__show__published_at__lte=show.published_at,
    )
    winners: dict[tuple[int, int, int, int], set[int]] = defaultdict(set)
    for feud, night, position, match, wrestler, verdict in scores.values_list(
        "outcome__match__feuds",
        "outcome__match__show",
        "outcome__match__position",
        "outcome__match",
        "entrant__wrestler",
        "verdict",
    ):
        won = {wrestler} if verdict == Score.Verdict.WON else set()
        winners[feud, match, night, position] |= won
    for card in (card for card in cards if card.match.pk in of_match):
        feud, name = of_match[card.match.pk]
        side = {e.wrestler_id for corner in card.corners if corner.won for e in corner.entrants}
        so_far = [
            won
            for (of, _, night, position), won in winners.items()
            if of == feud and (night != show.pk or position <= card.match.position)
        ]
        stock = "feud unsettled" if not side else "feud goes on" if so_far[1:] else "feud opens"
        wins = _counted(sum(side <= won for won in so_far), "win")
        details = {"feud": name, "wins": wins, "matches": _counted(len(so_far), "match", "matches")}
        yield card.match.pk, Meaning(stock, details)


def _cup_race(show: Show, order: Sequence[int]) -> Iterator[tuple[int, Meaning]]:
    """The points as each match left them, so that none gives away a later one."""
    if not show.week:
        return
    scores = Score.objects.counted().filter(
        points__gt=0,
        entrant__team__isnull=False,
        outcome__match__show__season=show.season_id,
        outcome__match__show__week__gt=0,
        outcome__match__show__published_at__lte=show.published_at,
    )
    table: Counter[str] = Counter()
    tonight: dict[int, Counter[str]] = {pk: Counter() for pk in order}
    for match, team, points in scores.values_list(
        "outcome__match", "entrant__team__name", "points"
    ):
        tonight.get(match, table)[team] += points
    for match, gains in tonight.items():
        table += gains
        if not gains:
            continue
        team = min(gains, key=lambda name: (-table[name], name))
        rival = min(table.keys() - {team}, key=lambda name: (-table[name], name), default="")
        lead = table[team] - table[rival]
        details = {"team": team, "rival": rival, "cup": names.CUP.the}
        details |= {"points": _counted(gains[team], "point"), "gap": _counted(abs(lead), "point")}
        stock = "cup leads" if lead > 0 else "cup trails" if lead else "cup level"
        yield match, Meaning(stock, details)
