"""Draft weekend: the Survival's placing, the captains, and their picks."""

from league.draft.captains import name_captains, unname_captains
from league.draft.lists import set_ranked_list
from league.draft.picks import finish_draft, make_pick, pick_from_list, start_draft, undo_pick
from league.draft.stages import Stage, has_begun, stage_of
from league.draft.survival import book_survival, enter_placing
from league.draft.turns import turn_of

__all__ = [
    "Stage",
    "book_survival",
    "enter_placing",
    "finish_draft",
    "has_begun",
    "make_pick",
    "name_captains",
    "pick_from_list",
    "set_ranked_list",
    "stage_of",
    "start_draft",
    "turn_of",
    "undo_pick",
    "unname_captains",
]
