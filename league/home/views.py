"""The league's front door."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.draft.stages import Stage, stage_of
from league.draft.turns import turn_of
from league.home import to_dos
from league.home.bills import bills
from league.home.cache import cached_page
from league.seasons.views.seasons import cup_winners
from league.standings.table import team_table
from legion.core.features import ToDo
from matches.stories.timeline import headlines
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.masks.addresses import mask_url
from roster.wrestlers.models import Wrestler

TASKS_SHOWN = 5
SIGNINGS_SHOWN = 5


def _fold(tasks: list[ToDo]) -> tuple[list[ToDo], list[ToDo]]:
    """Those to show, and those to fold away. Only an optional task is ever folded."""
    ranked = sorted(tasks, key=lambda task: task.optional)
    shown = max(TASKS_SHOWN, sum(not task.optional for task in tasks))
    return ranked[:shown], ranked[shown:]


@cached_page
def home(request: HttpRequest) -> HttpResponse:
    viewer, season = request.user, Season.current()
    stage, billed = stage_of(season), bills(season)
    is_drafting = stage in (Stage.PLACED, Stage.CAPTAINS_NAMED, Stage.PICKING)
    is_taking_names = not (billed or is_drafting or stage == Stage.DONE)
    is_between_cards = all(bill.show.is_published for bill in billed)
    winners = cup_winners(latest_only=True) if is_between_cards else {}
    waiting = to_dos.for_viewer(viewer, season) if isinstance(viewer, Handler) else []
    tasks, folded_tasks = _fold(waiting)
    context = {
        "season": season,
        "tasks": tasks,
        "folded_tasks": folded_tasks,
        "top_bill": billed.pop(0) if billed and not is_drafting else None,
        "other_bills": billed,
        "is_between_cards": is_between_cards,
        "pieces": headlines(news=2, others=3),
        "is_drafting": is_drafting,
        "turn": turn_of(season) if stage == Stage.PICKING else None,
        "rows": team_table(season) if stage == Stage.DONE else [],
        "winners": next(iter(winners.values()), []),
    }
    if is_taking_names:
        signed = Wrestler.objects.active()
        context |= {
            "is_taking_names": True,
            "signed": signed.count(),
            "signings": signed.only("name", "portrait").order_by("-pk")[:SIGNINGS_SHOWN],
            "open_place": mask_url("Your name here"),
        }
    return render(request, "home/home.html", context)
