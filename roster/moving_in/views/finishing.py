"""Finishing the sheet of a wrestler who moved in without all of one."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from legion.core.forms import posted, refusals_into
from legion.engine import legality
from legion.engine.moves import Attribute
from legion.engine.sheets import read_strategy
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.actions import typed_list_problems
from roster.applications.views.figures import sheet_context
from roster.applications.views.forms import AttributeFields, MoveFields
from roster.moving_in.settling import finish_sheet
from roster.seasons.models import Season
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Wrestler
from roster.wrestlers.points import require_spender


class FinishForm(MoveFields, AttributeFields):
    def __init__(self, data: QueryDict | None, wrestler: Wrestler) -> None:
        super().__init__(data, initial={"finisher": wrestler.finisher})
        self.wrestler = wrestler

    @property
    def attributes(self) -> dict[Attribute, int]:
        if self.wrestler.has_attributes or not self.is_bound:
            return self.wrestler.attributes
        return {name: self.cleaned_data.get(field) or 0 for name, field in ATTRIBUTE_FIELDS.items()}

    def clean(self) -> None:
        if not self.wrestler.has_attributes:
            self.show(legality.attribute_problems(self.attributes))
            self.show(legality.points_problems(self.attributes, self.wrestler.points))
        if not self.wrestler.strategy:
            typed = self.cleaned_data.get("strategy_text", "")
            self.show(typed_list_problems(typed, Season.current()))
        if problem := legality.name_problem(self.cleaned_data.get("finisher", ""), "The finisher"):
            self.show([legality.Finding("finisher", problem)])


@handlers_only
def finish(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    require_spender(request.user, wrestler)
    if not wrestler.lacks:
        messages.info(request, f"The sheet of {wrestler} is finished already.")
        return redirect(wrestler)
    form = FinishForm(posted(request), wrestler)
    if form.is_valid() and request.POST.get("do") != "check":
        strategy, _, warnings = read_strategy(form.cleaned_data["strategy_text"])
        with refusals_into(form):
            finish_sheet(
                actor=request.user,
                wrestler=wrestler,
                attributes=form.attributes,
                strategy=strategy,
                finisher=form.cleaned_data["finisher"],
            )
            messages.success(request, f"The sheet is finished, and {wrestler} can be booked.")
            for warning in warnings if strategy else ():
                messages.warning(request, str(warning))
            return redirect(wrestler)
        # A refused action may have changed the copy in memory.
        wrestler.refresh_from_db()
    context = sheet_context(form.attributes, form["strategy_text"].value()) | {
        "form": form,
        "character": wrestler,
        "points": wrestler.points,
        "points_left": wrestler.points - sum(form.attributes.values()),
    }
    return render(request, "moving_in/finish.html", context)
