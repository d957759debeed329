"""The commissioner's form for the application's own questions."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.urls import reverse

from legion.core.edits import Edit
from legion.core.forms import form_page
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.applications.questions import MAX_QUESTION_LENGTH, MOST_QUESTIONS, set_questions
from roster.wrestlers.answers import Question, questions

_NEW = Question("new", "")


class QuestionsForm(forms.Form):
    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        asked = questions()
        self.keys = [one.key for one in [*asked, _NEW][:MOST_QUESTIONS]]
        for place, one in enumerate([*asked, _NEW][:MOST_QUESTIONS], start=1):
            row: dict[str, forms.Field] = {
                "text": forms.CharField(
                    label="Add a question" if one is _NEW else f"Question {place}",
                    initial=one.text,
                    max_length=MAX_QUESTION_LENGTH,
                    required=one is not _NEW,
                ),
                "readers": forms.ChoiceField(
                    label="Who reads the answers",
                    initial="public" if one.is_public else "staff",
                    choices={"staff": "Staff only", "public": "Everyone"},
                ),
                "place": forms.IntegerField(
                    label="Place", initial=place, min_value=0, max_value=99
                ),
                "required": forms.BooleanField(
                    label="Required", initial=one.is_required, required=False
                ),
            }
            if one is not _NEW:
                row["remove"] = forms.BooleanField(label="Remove it", required=False)
            self.fields.update({f"{part}_{one.key}": field for part, field in row.items()})

    def rows(self) -> list[dict[str, forms.BoundField]]:
        return [
            {one.name.partition("_")[0]: one for one in self if one.name.endswith(f"_{key}")}
            for key in self.keys
        ]


def _chosen(data: dict[str, Any]) -> list[Question]:
    """Starts from what is stored, in case one was added while this was waiting for the lock."""
    placed = []
    for before, one in enumerate([*questions(), _NEW], start=1):
        key, place = one.key, data.get(f"place_{one.key}", before)
        if f"text_{key}" in data:
            is_public = data[f"readers_{key}"] == "public"
            one = Question(key, data[f"text_{key}"], is_public, data[f"required_{key}"])
        if one.text and not data.get(f"remove_{key}"):
            # One that is moved to a place goes past the one that has it.
            placed.append((place, place - before, one))
    return [one for *_, one in sorted(placed, key=lambda row: row[:2])]


@commissioner_only
def own_questions(request: HandlerRequest) -> HttpResponse:
    return form_page(
        request,
        Edit(request, QuestionsForm),
        lambda data: set_questions(actor=request.user, asked=_chosen(data)),
        title="The application's questions",
        template="applications/questions.html",
        lead=f"Ask up to {MOST_QUESTIONS} of your own. Public answers go on the wrestler's page.",
        button="Save",
        back=reverse("application-questions"),
        done="The questions are saved.",
    )
