"""One page for who writes each match of a show, and who still owes what."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.html import format_html_join

from legion.core.edits import Edit
from legion.core.forms import refusals_into
from matches.shows.finding import show_at
from matches.shows.models import Show
from matches.stories.owing import by_writer, debts_of
from matches.stories.sharing_out import RECENT_SHOWS, Pool
from matches.stories.writers import assign_show
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Handler


class WritersField(forms.TypedMultipleChoiceField):
    """It is sent by several menus of one name, any of which may be left blank."""

    def to_python(self, value: Any) -> list[str]:
        return super().to_python(list(dict.fromkeys(filter(None, value or ()))))


class WritersForm(forms.Form):
    def __init__(self, data: QueryDict | None, show: Show) -> None:
        super().__init__(data)
        self.pool, self.debts = Pool(show), debts_of(show)
        self.matches = {debt.slot.key: debt.slot.match for debt in self.debts if debt.slot.match}
        people = [(pk, one.username) for pk, one in self.pool.people.items()]
        for key, match in self.matches.items():
            self.fields[key] = WritersField(
                label=str(match),
                choices=people,
                coerce=int,
                required=False,
                initial=[one.pk for one in match.writers.all()],
                error_messages={"invalid_choice": "That account can't write a match now."},
            )

    @cached_property
    def labels(self) -> dict[str, str]:
        pool = self.pool
        return {
            str(pk): f"{one} ({'away' if pk in pool.away else f'{pool.recent[pk]} lately'})"
            for pk, one in pool.people.items()
        }

    def propose(self) -> list[str]:
        """Fill the blanks of a valid form, and say which they were."""
        chosen = {match.pk: self.cleaned_data[key] for key, match in self.matches.items()}
        filled = {f"match-{match}": str(pk) for match, pk in self.pool.propose(chosen).items()}
        assert isinstance(self.data, QueryDict)
        for key, writer in filled.items():
            self.data[key] = writer
        return list(filled)

    def rows(self) -> list[dict[str, Any]]:
        rows, labels = [], self.labels
        for debt in self.debts:
            if match := debt.slot.match:
                field = self[debt.slot.key]
                chosen = [pk for pk in dict.fromkeys(map(str, field.value() or ())) if pk in labels]
                own = sorted(map(str, self.pool.in_match[match.pk]), key=labels.__getitem__)
                rows.append(
                    {
                        "debt": debt,
                        "field": field,
                        "menus": [(pk, labels.get(pk)) for pk in [*(chosen or [""]), ""]],
                        "own": [(pk, labels[pk]) for pk in own],
                        "has_away": any(int(pk) in self.pool.away for pk in chosen),
                    }
                )
        return rows

    @cached_property
    def everyone(self) -> str:
        """Made once, since every menu has it."""
        return format_html_join("", '<option value="{}">{}</option>', self.labels.items())


@staff_only
def writers(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    edit = Edit(request, lambda data: WritersForm(data, show), show)
    form, proposed = edit.form, None
    if form.is_valid() and "propose" in request.POST:
        proposed = form.propose()
    elif form.is_valid():
        with refusals_into(form), edit.saving():
            chosen = {
                match: list(Handler.objects.filter(pk__in=form.cleaned_data[key]))
                for match in show.matches.defer("bout")
                if (key := f"match-{match.pk}") in form.fields
            }
            assign_show(actor=request.user, show=show, writers=chosen)
            messages.success(request, "The writers are saved, and any new ones have been told.")
            return redirect("show-writers", pk)
    owed = by_writer(debt for debt in form.debts if debt.is_owed)
    context = {
        "show": show,
        "edit": edit,
        "form": form,
        "proposed": proposed,
        "owing": sorted(owed.items(), key=lambda pair: pair[0].username_key),
        "recent_shows": RECENT_SHOWS,
    }
    return render(request, "shows/writers.html", context)
