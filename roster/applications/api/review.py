"""Staff's decisions on applications."""

from collections.abc import Callable

from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Text
from legion.core.api.views import Describing, Who, operation
from legion.core.text import MAX_NOTE_LENGTH
from roster.applications import review
from roster.applications.api.writing import ApplicationSerializer, ApplicationView
from roster.wrestlers.api.characters import StrategySerializer


class ApplicationApprovalSerializer(Body):
    note = Text(MAX_NOTE_LENGTH, required=False, help_text="For the handler.")
    version = Text(64, required=False, help_text="If it has changed since, nothing is decided.")


class ApplicationRefusalSerializer(ApplicationApprovalSerializer):
    note = Text(MAX_NOTE_LENGTH, help_text="For the handler: why, or what to change.")


def _decision(verb: str, summary: str, body: type[Body], note: str) -> Describing:
    return operation(
        f"applications_{verb}",
        summary,
        takes=body,
        gives=ApplicationSerializer,
        examples={"With a note": {"note": note}},
    )


class Decision(ApplicationView):
    writers = Who.STAFF

    def decide(self, act: Callable[..., object], pk: int, body: type[Body]) -> Response:
        sent = self.read(body)
        return self.step(act, pk, note=sent.get("note", ""), seen=sent.get("version"))


class Approve(Decision):
    @_decision("approve", "Approve an application", ApplicationApprovalSerializer, "Welcome!")
    def post(self, request: Request, pk: int) -> Response:
        """The reply's `wrestler` is the newcomer's id."""
        return self.decide(review.approve_application, pk, ApplicationApprovalSerializer)


class RequestChanges(Decision):
    @_decision("request_changes", "Ask for changes", ApplicationRefusalSerializer, "Add a promo.")
    def post(self, request: Request, pk: int) -> Response:
        return self.decide(review.request_changes, pk, ApplicationRefusalSerializer)


class Decline(Decision):
    @_decision("decline", "Decline an application", ApplicationRefusalSerializer, "We are full.")
    def post(self, request: Request, pk: int) -> Response:
        return self.decide(review.decline_application, pk, ApplicationRefusalSerializer)


class Look(Decision):
    @operation("applications_look", "Look at an application's list", gives=StrategySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The public log says that you looked."""
        self.read(Body)
        application = self.application(pk)
        moves = review.look_at_application_list(actor=self.actor, application=application)
        shown = {"finisher": application.finisher, "strategy": moves}
        return Response(StrategySerializer(shown).data)
