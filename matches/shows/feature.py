"""What shows add to the league."""

from typing import Any

from django.db.models import Q

from legion.core.backup_policy import WHOLE, Mask, Policy, where
from legion.core.features import Feature, Rows
from legion.core.signals import download_restored, league_restored
from matches.results.sealed import ROLLED_IN_PUBLIC, to_roll_again
from matches.shows import to_dos
from matches.shows.card import bill_afresh
from matches.shows.clock import SHOW_GOES_OUT, SHOW_LOCKS, finish_late_rolls
from matches.shows.leaving import drop_former_handler
from matches.shows.models import Entrant, Match, Show
from matches.shows.sealing import renew_secrets
from roster.accounts.models import Handler
from roster.signals import (
    wrestler_handed_over,
    wrestler_renamed,
)
from roster.wrestlers.sealed import public_sheet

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
    to_dos=[to_dos.for_viewer],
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
