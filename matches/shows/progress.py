"""Where a show really stands, and what to do next. For staff only: it tells what is rolled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from legion.core import names
from legion.core.features import ToDo
from legion.core.versions import Subject, version_of
from matches.results.models import Outcome
from matches.shows.models import ZENITH, Match, Show, with_line_ups
from matches.signals import missing_from
from matches.stories.models import Piece
from matches.stories.owing import cautions_in_words

STAGES = ("draft", "announced", "locked", "rolling", "rolled", "published")


@dataclass(frozen=True)
class NextButton(ToDo):
    press: bool = True
    is_zenith: bool = False


def _facts(show: Show, matches: Iterable[Match]) -> object:
    return show.state, show.sheet_deadline, sorted((match.pk, str(match)) for match in matches)


def open_card(show: Show) -> Subject:
    """Nothing undoes announcing or rolling, so each needs the card and deadline that were seen."""
    matches = show.matches.defer("bout").prefetch_related("entrants")
    return Subject("The show", lambda: _facts(show, matches.all()), show)


def results(show: Show) -> Subject:
    """Nor does anything undo publishing. A correction is always a later outcome."""
    return Subject("A result", lambda: _latest_outcomes([show]).get(show.pk), show)


def _latest_outcomes(shows: Iterable[Show]) -> dict[int, int]:
    live = Outcome.objects.live().filter(match__show__in=shows).order_by()
    return dict(live.values_list("match__show").annotate(Max("pk")))


def button_for(match: Match) -> NextButton:
    """What gives a result to a locked match that has none."""
    if match.is_written:
        is_zenith = match.type == ZENITH
        url = reverse("entries" if is_zenith else "match-winners", args=[match.pk])
        text = f"{match} needs its winners."
        return NextButton(text, url, "Name the winners", press=False, is_zenith=is_zenith)
    url = reverse("match-roll", args=[match.pk])
    if match.failure:
        return NextButton(f"{match} couldn't be rolled. {match.failure}", url, "Try again")
    return NextButton(f"{match} has no result.", url, "Roll it")


def _before_the_lock(show: Show) -> str:
    """Beside a deadline, the button alone would read as something to press by then."""
    if not show.sheet_deadline:
        return "is announced. Rolling locks its sheets."
    does = "rolls" if show.rolls_on_lock else "locks"
    return f"{does} by itself at its deadline. Rolling now cuts the handlers' time short."


def _before_publishing(show: Show) -> str:
    if show.publish_at:
        return "has all its results, and goes out by itself when it is due."
    if show.writing_deadline and show.writing_deadline > timezone.now():
        return "has all its results, under embargo. Its writers still have time."
    return "has all its results, under embargo."


@dataclass(frozen=True)
class Progress:
    show: Show
    total: int
    undecided: Sequence[Match]
    season_has_begun: bool
    """A weekly show has been rolled, which locks the season's rules."""
    missing: str
    """Who is on the card and can't wrestle, in words."""
    cautions: Sequence[str]
    """About a locked show's writing, for beside Publish."""
    latest_outcome: int | None

    @property
    def decided(self) -> int:
        return self.total - len(self.undecided)

    @property
    def version(self) -> str:
        """That of `results`, or else of `open_card`, since no match on one is decided."""
        if self.stage == "rolled":
            return version_of(self.latest_outcome)
        return version_of(_facts(self.show, self.undecided))

    @property
    def is_rolling(self) -> bool:
        return any(match.queued_at for match in self.undecided)

    @property
    def stage(self) -> str:
        if self.show.state != Show.State.LOCKED:
            return self.show.state
        if self.is_rolling:
            return "rolling"
        return "locked" if self.undecided else "rolled"

    @property
    def buttons(self) -> list[NextButton]:
        """The first is the one to press."""
        show = self.show
        if show.season.finished_at or self.is_rolling:
            return []
        if show.state == Show.State.DRAFT:
            # A week that has only cup ties is still to be booked.
            is_booked = any(not (match.is_guest and show.week) for match in self.undecided)
            return [self._announcing()] if is_booked else []
        dice = [match for match in self.undecided if not match.is_written]
        if show.state == Show.State.ANNOUNCED:
            if dice:
                return [self._rolling(_before_the_lock(show))]
            if [match.type for match in self.undecided] == [ZENITH]:
                url = reverse("entries", args=[self.undecided[0].pk])
                text = (
                    f"{names.ZENITH.opening} is decided by its entries. "
                    "Naming the winners locks the show."
                )
                return [NextButton(text, url, "Go to the entries", press=False, is_zenith=True)]
            return [self._button("is announced, and has no dice to roll.", "lock", "Lock")]
        if show.state == Show.State.LOCKED:
            if not self.undecided:
                text = " ".join([_before_publishing(show), *self.cautions])
                return [self._button(text, "publish", "Publish")]
            if dice and not any(match.failure for match in dice):
                return [self._rolling("is locked, and ready to roll.")]
        return [button_for(match) for match in sorted(self.undecided, key=lambda m: m.is_written)]

    def _announcing(self) -> NextButton:
        deadline = self.show.sheet_deadline
        if deadline and deadline <= timezone.now():
            text = "is booked, but its sheet deadline has passed."
            return self._button(text, "times", "Set new deadlines", press=False)
        return self._button("is booked. Only staff can see its card.", "announce", "Announce")

    def _rolling(self, text: str) -> NextButton:
        """One press, and nothing undoes it: see `league.seasons.settings.locked_settings`."""
        if not (self.season_has_begun or self.show.house_rules):
            text += (
                " As the first weekly roll, it locks the season's rules for good."
                if self.show.week
                else " Once it is rolled, some of the season's settings can't change."
            )
        return self._button(text, "roll", "Roll")

    def _button(self, text: str, route: str, button: str, *, press: bool = True) -> NextButton:
        url = reverse(f"show-{route}", args=[self.show.pk])
        text = f"{self.show} {text} {self.missing}".strip()
        return NextButton(text, url, button, press, acts_on=self.version)


def progress_of(shows: QuerySet[Show]) -> list[Progress]:
    """In the same few queries, however many shows there are."""
    weekly_rolls = Outcome.objects.rolls().filter(
        match__show__season=OuterRef("season"), match__show__week__gte=1
    )
    counted = shows.select_related("season").annotate(
        total=Count("matches"), has_begun=Exists(weekly_rolls)
    )
    decided = Outcome.objects.live().filter(match__show__in=shows).values("match")
    matches = Match.objects.filter(show__in=shows).exclude(pk__in=decided).defer("bout")
    undecided = defaultdict(list)
    for match in matches.prefetch_related(with_line_ups()):
        undecided[match.show_id].append(match)
    pieces = defaultdict(list)
    unpublished = Piece.objects.filter(show__in=shows, show__state=Show.State.LOCKED)
    for piece in unpublished.with_cautions().only("show"):
        pieces[piece.show_id].append(piece)
    # Counting drops the model's own ordering.
    ordered = counted.order_by(*Show._meta.ordering or ())
    missing, latest = dict(missing_from.ask(shows)), _latest_outcomes(shows)
    return [
        Progress(
            show,
            show.total,
            undecided[show.pk],
            show.has_begun,
            missing.get(show.pk, ""),
            cautions_in_words(pieces[show.pk]),
            latest.get(show.pk),
        )
        for show in ordered
    ]
