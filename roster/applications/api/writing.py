"""Applications, as their handlers write them. Staff's decisions are in `review`."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, IdempotencyKey, Text, Version, Whole
from legion.core.api.lists import ChoiceFilter, FilterSet, IdFilter
from legion.core.api.reference import MoveSerializer, PersonSerializer
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.refusals import Refusal
from legion.engine.sheets import MAX_SHEET_BYTES
from matches.stories.prose import notes_on
from roster.accounts.models import Handler
from roster.applications import actions as applications
from roster.applications import review
from roster.applications.filling import Filling, from_post
from roster.applications.models import Application
from roster.applications.scrutiny import custom_moves, review_warnings, unanswered_warnings
from roster.seasons.models import Season
from roster.wrestlers.api.characters import (
    EXAMPLE_LIST,
    AnswerSerializer,
    ProfileBody,
    ProfileSerializer,
    StrategyBody,
)
from roster.wrestlers.details import MAX_DRAFT_ATTRIBUTE
from roster.wrestlers.models import ATTRIBUTE_FIELDS

State = Application.State
_NO_SHEET = Filling("")


class ApplicationSummarySerializer(serializers.Serializer[Application]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(Application.Kind.values)
    state = serializers.ChoiceField(State.values, help_text="`changes`: staff have asked for some.")
    handler = PersonSerializer()
    submitted_at = serializers.DateTimeField(allow_null=True)
    wrestler = serializers.IntegerField(
        source="wrestler_id", allow_null=True, help_text="Once it is approved."
    )


class ApplicationSerializer(ApplicationSummarySerializer, ProfileSerializer):
    strength = serializers.IntegerField(allow_null=True)
    speed = serializers.IntegerField(allow_null=True)
    agility = serializers.IntegerField(allow_null=True)
    finisher = serializers.CharField()
    answers = AnswerSerializer(many=True, source="all_answers")
    moves = MoveSerializer(many=True, help_text="By level, which says nothing of the list.")
    strategy = MoveSerializer(many=True, allow_null=True, help_text="Null but for its handler.")
    reviewer = PersonSerializer(allow_null=True)
    note = serializers.CharField(help_text="The reviewer's.")
    version = serializers.CharField(  # type: ignore[assignment]
        help_text="Send it with a change or a decision, to act only on what you read."
    )
    problems = serializers.ListField(
        child=serializers.CharField(), help_text="What stops it being sent in, or approved."
    )
    warnings = serializers.ListField(
        child=serializers.CharField(),
        help_text="What a reviewer should notice, and remarks on a sheet that was just sent.",
    )
    unused = serializers.ListField(
        child=serializers.CharField(),
        help_text="What a sheet that was just sent holds that is in no field. It isn't stored.",
    )


def _draft_attribute() -> Whole:
    return Whole(0, MAX_DRAFT_ATTRIBUTE, required=False, allow_null=True)


class ApplicationChangeSerializer(ProfileBody, StrategyBody):
    sheet = Text(
        MAX_SHEET_BYTES,
        required=False,
        help_text="An application as typed into a forum. Other keys overrule what it says.",
    )
    kind = serializers.ChoiceField(Application.Kind.values, required=False)
    strength = _draft_attribute()
    speed = _draft_attribute()
    agility = _draft_attribute()
    version = Version()


class ApplicationStartSerializer(ApplicationChangeSerializer):
    version = None  # type: ignore[assignment]
    idempotency_key = IdempotencyKey()


class ApplicationFilter(FilterSet):
    state = ChoiceFilter(choices=State.choices, help_text="`submitted` is staff's queue.")
    handler = IdFilter()


def applications_for(viewer: Handler) -> QuerySet[Application]:
    """A draft that was taken back is its handler's alone again."""
    seen = Application.objects.visible_to(viewer).select_related("handler", "reviewer")
    return (seen.exclude(state=State.DRAFT) | seen.filter(handler=viewer)).order_by("pk")


def application_reply(
    application: Application,
    viewer: Handler,
    *,
    read: Filling = _NO_SHEET,
    status: int = 200,
) -> Response:
    is_own, application = application.handler == viewer, application.as_read_by(viewer)
    problems, warnings = [], [*read.problems, *read.warnings]
    if is_own and application.is_editable:
        problems = [problem.message for problem in applications.application_problems(application)]
        warnings += unanswered_warnings(application)
    elif viewer.is_staff and application.state == State.SUBMITTED:
        problems, warnings = review.approval_problems(application), _to_notice(application)
    shown = _Shown(
        application,
        strategy=application.strategy_list if is_own else None,
        version=review.version_of(application),
        problems=problems,
        warnings=warnings,
        unused=read.unused,
    )
    return Response(ApplicationSerializer(shown).data, status)  # type: ignore[arg-type]


def _to_notice(application: Application) -> list[str]:
    own_moves = [
        f"{own.move.name} (level {own.move.level}) is the handler's own move. {own.remark}"
        for own in custom_moves(application)
    ]
    return [*review_warnings(application), *own_moves]


class _Shown:
    """An application, with what depends on who is looking laid over it."""

    def __init__(self, application: Application, **overlay: object) -> None:
        vars(self).update(overlay, _application=application)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._application, name)


def _with_sheet_read(sent: dict[str, Any]) -> tuple[dict[str, Any], Filling]:
    """The fields to save, and the reading of the sheet that some came from."""
    if "sheet" not in sent:
        return sent, _NO_SHEET
    read = from_post(sent.pop("sheet"), Season.current(), notes_on)
    if not read.values:
        raise Refusal("Nothing in the sheet could be read.", *read.problems, field="sheet")
    numbers = ATTRIBUTE_FIELDS.values()
    pasted = {name: int(text) if name in numbers else text for name, text in read.values.items()}
    if "strategy" in sent:
        pasted.pop("strategy_text", None)
    return pasted | sent | {"answers": read.answers | sent.get("answers", {})}, read


_EXAMPLES = {
    "From fields": {"name": "Lantern Jack", "strength": 5, "speed": 5, "agility": 4}
    | {"finisher": "Lights Out", "strategy": EXAMPLE_LIST},
    "From a sheet": {"sheet": "Name: Lantern Jack\nSTR: 5\nSPD: 5\nAGY: 4\nFinisher: Lights Out"},
}


@listing("applications_list", "List applications")
class ApplicationList(ApiList):
    """Your own, oldest first. Staff also get all that have been sent in."""

    readers = Who.HANDLERS
    queryset = Application.objects.none()
    serializer_class = ApplicationSummarySerializer
    filterset_class = ApplicationFilter

    def get_queryset(self) -> QuerySet[Application]:
        return applications_for(self.actor)

    def prepare(self, page: list[Application]) -> list[Application]:
        return [application.as_read_by(self.actor) for application in page]

    @operation(
        "applications_create",
        "Start an application",
        takes=ApplicationStartSerializer,
        gives=ApplicationSerializer,
        status=201,
        examples=_EXAMPLES,
    )
    def post(self, request: Request) -> Response:
        """It is a draft, which may break any rule. The reply's `problems` say what to mend."""
        fields, read = _with_sheet_read(self.read(ApplicationStartSerializer))
        token, answers = fields.pop("idempotency_key", ""), fields.pop("answers", {})
        saved = applications.save_application(
            actor=self.actor, application=None, fields=fields, answers=answers, form_token=token
        )
        return application_reply(saved, self.actor, read=read, status=201)


class ApplicationView(ApiView):
    readers = Who.HANDLERS

    def application(self, pk: int) -> Application:
        return get_object_or_404(applications_for(self.actor), pk=pk)

    def step(self, act: Callable[..., object], pk: int, **details: Any) -> Response:
        application = self.application(pk)
        act(actor=self.actor, application=application, **details)
        return application_reply(application, self.actor)


class ApplicationDetail(ApplicationView):
    @operation("applications_read", "Read an application", gives=ApplicationSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return application_reply(self.application(pk), self.actor)

    @operation(
        "applications_update",
        "Change an application",
        takes=ApplicationChangeSerializer,
        gives=ApplicationSerializer,
        examples=_EXAMPLES,
    )
    def patch(self, request: Request, pk: int) -> Response:
        """Your own draft, or one that has come back for changes. Keys left out stay as they are."""
        application = self.application(pk)
        fields, read = _with_sheet_read(self.read(ApplicationChangeSerializer))
        answers = fields.pop("answers", {})
        with self.unchanged(
            application, reading=lambda: {"version": review.version_of(application)}
        ):
            applications.save_application(
                actor=self.actor, application=application, fields=fields, answers=answers
            )
        return application_reply(application, self.actor, read=read)

    @operation("applications_delete", "Delete a draft")
    def delete(self, request: Request, pk: int) -> Response:
        applications.delete_draft(actor=self.actor, application=self.application(pk))
        return Response(status=204)


class Submit(ApplicationView):
    @operation("applications_submit", "Send an application in", gives=ApplicationSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The refusal lists every rule that it breaks."""
        return self.step(applications.submit_application, pk, **self.read(Body))


class TakeBack(ApplicationView):
    @operation(
        "applications_take_back", "Make an application a draft again", gives=ApplicationSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """One that is waiting for review, or was withdrawn."""
        return self.step(applications.take_back_application, pk, **self.read(Body))


class Copy(ApplicationView):
    @operation(
        "applications_copy",
        "Start a draft from a declined application",
        gives=ApplicationSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        """While that draft is open, asking again gives the same one."""
        self.read(Body)
        draft = applications.copy_application(actor=self.actor, application=self.application(pk))
        return application_reply(draft, self.actor, status=201)


class Withdraw(ApplicationView):
    @operation("applications_withdraw", "Withdraw an application", gives=ApplicationSerializer)
    def post(self, request: Request, pk: int) -> Response:
        return self.step(applications.withdraw_application, pk, **self.read(Body))
