"""What shows add to the league."""

from typing import Any

from django.db.models import Q
from django.urls import reverse

from legion.core.backup_policy import WHOLE, Mask, Policy, where
from legion.core.features import Feature, Rows, ToDo
from legion.core.signals import download_restored, league_restored
from matches.results.models import Outcome
from matches.results.sealed import ROLLED_IN_PUBLIC, to_roll_again
from matches.shows.card import bill_afresh
from matches.shows.clock import SHOW_GOES_OUT, SHOW_LOCKS, finish_late_rolls
from matches.shows.leaving import drop_former_handler
from matches.shows.models import ZENITH, Entrant, Match, Show, with_line_ups
from matches.shows.progress import progress_of
from matches.shows.sealing import renew_secrets
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.signals import (
    wrestler_handed_over,
    wrestler_renamed,
)
from roster.wrestlers.sealed import public_sheet

MOST_TO_A_SHOW = 3


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    return [*(_for_staff() if viewer.is_staff else []), *_for_handler(viewer)]


def _for_staff() -> list[ToDo]:
    to_dos = []
    shows = Show.objects.filter(season__finished_at=None).exclude(
        state=Show.State.DRAFT, week__gte=1, season__early_end__isnull=False
    )
    for progress in progress_of(shows):
        show = progress.show
        if progress.is_rolling:
            to_dos.append(ToDo(f"{show} is rolling.", show.get_absolute_url(), "Watch"))
        due = show.sheet_deadline if show.card_is_open else show.publish_at or show.writing_deadline
        # Whether a Zenith is ready to judge is for `league.entries` to say.
        wanted = [one for one in progress.buttons if show.is_published or not one.is_zenith]
        to_dos += [
            ToDo(one.text, one.url, one.button, one.press, due, acts_on=one.acts_on)
            for one in wanted[:MOST_TO_A_SHOW]
        ]
    return to_dos


def _for_handler(viewer: Handler) -> list[ToDo]:
    under_way = Show.objects.filter(
        state__in=(Show.State.ANNOUNCED, Show.State.LOCKED), season__finished_at=None
    )
    places = (
        Entrant.objects.filter(wrestler__handler=viewer, match__show__in=under_way)
        .select_related("match__show")
        .defer("sheet", "match__bout")
        .prefetch_related(with_line_ups("match__entrants"))
        .order_by("match__show__announced_at", "match__position", "pk")
    )
    own = [place.match_id for place in places]
    results = Outcome.objects.visible_to(viewer).live().filter(match__in=own)
    decided = set(results.values_list("match", flat=True))
    to_dos = [to_do for place in places for to_do in _for_place(place, place.match_id in decided)]
    return list(dict.fromkeys(to_dos))


def _for_place(place: Entrant, is_decided: bool) -> list[ToDo]:
    match, show = place.match, place.match.show
    if show is None:
        return []
    url = match.get_absolute_url()
    if is_decided:
        text = f"{match} has its result. Keep it quiet until {show} is out."
        return [ToDo(text, url, "Read it", due=show.writing_deadline, optional=True)]
    if match.type == ZENITH:
        return []  # `league.entries` asks for the entry.
    if show.state == Show.State.LOCKED or match.is_written:
        due = show.writing_deadline if match.is_written else None
        text = f"{match} is coming up on {show}."
        return [ToDo(text, url, "See the match", due=due, optional=True)]
    text = f"{match} is coming up on {show}. The list of {place} can change until the lock."
    moves = reverse("wrestler-moves", args=[place.wrestler_id])
    return [ToDo(text, moves, "Check the list", due=show.sheet_deadline, optional=True)]


_unrevealed_entrants = where(~Q(match__in=ROLLED_IN_PUBLIC, removed_by=""))


def _public_bout(bout: dict[str, Any]) -> dict[str, Any]:
    return {**bout, "sides": [list(map(public_sheet, side)) for side in bout["sides"]]}


def _matches(handler: Handler) -> Rows:
    """With no results, and so nothing that is under embargo."""
    places = Entrant.objects.filter(
        wrestler__handler=handler, match__in=Match.objects.visible_to(handler).exclude(show=None)
    )
    return places.order_by("match").values(
        "match", "name", "match__show__season__name", "match__show__week", "word", "sheet"
    )


def _hold_rolls() -> None:
    """The lists are stand-ins, and a deadline may have passed."""
    Show.objects.filter(state=Show.State.ANNOUNCED).update(rolls_on_lock=False)
    Match.objects.exclude(show=None).exclude(queued_at=None).update(queued_at=None)


FEATURE = Feature(
    to_dos=[to_dos],
    reactions=[
        wrestler_renamed.then(lambda wrestler: bill_afresh(wrestler.appearances.all())),
        wrestler_handed_over.then(drop_former_handler),
        league_restored.then(renew_secrets),
        download_restored.then(_hold_rolls),
    ],
    deadlines=[SHOW_GOES_OUT, SHOW_LOCKS],
    loose_ends=[finish_late_rolls],
    personal_data={"matches": _matches},
    backup={
        "matches.Entrant": Policy(
            masks={
                "sheet": Mask(public_sheet, _unrevealed_entrants),
                "word": Mask("", _unrevealed_entrants),
                "removed_by": Mask("", to_roll_again),
            }
        ),
        "matches.Match": Policy(
            masks={"bout": Mask(_public_bout, where(~Q(show=None) & ~Q(pk__in=ROLLED_IN_PUBLIC)))}
        ),
        "matches.EntryClosing": WHOLE,
        "matches.Show": WHOLE,
    },
)
