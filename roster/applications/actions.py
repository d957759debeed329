"""What a handler does with an application. What staff do with one is in `review`."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from legion.core.actions import action
from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.pictures import Picture
from legion.core.refusals import NotAllowed, Refusal
from legion.core.signals import Need, staff_needed
from legion.core.text import checked_text, name_key
from legion.core.throttle import RateLimit
from legion.engine import legality
from legion.engine.legality import Finding
from legion.engine.progression import STARTING_POINTS
from legion.engine.sheets import read_strategy
from legion.engine.strategy_json import strategy_to_json
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.seasons.models import Season
from roster.wrestlers.answers import answered
from roster.wrestlers.characters import name_problems, sheet_problems
from roster.wrestlers.details import checked_details, differences
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Character
from roster.wrestlers.portraits import change_portrait, release_portrait

MAX_OPEN_APPLICATIONS = 10
SUBMISSIONS = RateLimit("applications sent in", most=20, minutes=60)
FIELDS = (
    "kind",
    "name",
    *Character.BIO_FIELDS,
    *ATTRIBUTE_FIELDS.values(),
    "finisher",
    "strategy",
    "strategy_text",
)

State = Application.State


@action
def save_application(
    *,
    actor: Handler,
    application: Application | None,
    fields: Mapping[str, object],
    answers: Mapping[str, str] | None = None,
    portrait: Picture | None = None,
    remove_portrait: bool = False,
    form_token: str = "",
) -> Application:
    """Start a draft, or change the fields that are given. A draft may break any rule.

    The list comes as `strategy` (JSON) or as `strategy_text`, which needn't be readable yet.
    """
    details = application_details(fields)
    form_token = checked_text(form_token, "The form's token", limit=64)
    if application is None and form_token:
        application = actor.applications.filter(form_token=form_token).first()
    if application is None:
        require_room(actor)
        application = Application(handler=actor, form_token=form_token)
    _require_applicant(actor, application)
    details["answers"] = answered(application.answers, answers or {})
    if not application.is_editable:
        if differences(application, details):
            raise _wrong_state(application, "changed")
        return application
    if application.submitted_at and application.as_sent is None:
        application.as_sent = _character_in(application)
    for name, value in details.items():
        setattr(application, name, value)
    application.name_key = name_key(application.name)
    application.save()
    if portrait or remove_portrait:
        change_portrait(application, portrait)
    return application


def _character_in(application: Application) -> dict[str, Any]:
    fields = {name: getattr(application, name) for name in FIELDS}
    return fields | {"portrait": application.portrait.name, "answers": application.answers}


@action
def copy_application(*, actor: Handler, application: Application) -> Application:
    """Start a draft from one that was declined. While that draft is open, asking again gives it."""
    _require_applicant(actor, application)
    if application.state != State.DECLINED:
        raise Refusal("Only an application that was declined can be copied.")
    token = f"copy of {application.pk}"
    copies = actor.applications.filter(form_token=token)
    if begun := copies.filter(state__in=Application.OPEN).first():
        return begun
    require_room(actor)
    copies.update(form_token="")
    return actor.applications.create(
        name_key=application.name_key, form_token=token, **_character_in(application)
    )


def application_details(fields: Mapping[str, object]) -> dict[str, Any]:
    """The fields as they would be stored."""
    details = checked_details(fields, FIELDS)
    if text := details.get("strategy_text"):
        moves, problems, _ = read_strategy(text)
        details |= {"strategy": strategy_to_json(moves), "strategy_text": text if problems else ""}
    elif details.keys() & {"strategy", "strategy_text"}:
        details = {"strategy": [], **details, "strategy_text": ""}
    return details


def application_problems(application: Application) -> list[Finding]:
    """Every reason why this can't be sent in, or approved, as the league stands now."""
    season = Season.current()
    found = [
        *name_problems(application),
        *sheet_problems(application, season, points=STARTING_POINTS),
    ]
    if application.wrestles and application.strategy_text:
        # The reader also knows about the lines that it couldn't turn into moves.
        found = [finding for finding in found if finding.part != "strategy"]
        found += typed_list_problems(application.strategy_text, season)
    return found


def typed_list_problems(text: str, season: Season) -> list[Finding]:
    moves, problems, _ = read_strategy(text)
    found = [Finding("strategy", str(problem)) for problem in problems]
    return [
        *(found or legality.strategy_problems(moves)),
        *legality.cap_problems(moves, season.caps),
    ]


@action
def submit_application(*, actor: Handler, application: Application) -> Application:
    """Sending in what is already in changes nothing."""
    _require_applicant(actor, application)
    if application.state == State.SUBMITTED:
        return application
    if not application.is_editable:
        raise _wrong_state(application, "sent in")
    if problems := application_problems(application):
        raise Refusal(*(problem.message for problem in problems))
    SUBMISSIONS.spend(str(actor.pk))
    verb = "applied again" if application.submitted_at else "applied"
    application.state, application.submitted_at = State.SUBMITTED, timezone.now()
    application.as_sent = None
    application.save()
    notify(
        Handler.objects.staff().exclude(pk=actor.pk),
        f"{actor.username} has {verb} with {application.name}",
        link=application.get_absolute_url(),
    )
    staff_needed.send(Need.APPLICATION, application.get_absolute_url(), f"{verb} {application.pk}")
    return application


@action
def take_back_application(*, actor: Handler, application: Application) -> Application:
    """Make a draft again of one that is waiting for review, or was withdrawn."""
    _require_applicant(actor, application)
    if application.is_editable:
        return application
    if application.state == State.WITHDRAWN:
        require_room(actor)
    elif application.state != State.SUBMITTED:
        raise _wrong_state(application, "taken back")
    application.state = State.DRAFT
    application.save()
    return application


@action
def withdraw_application(*, actor: Handler, application: Application) -> Application:
    _require_applicant(actor, application)
    if application.state not in (State.SUBMITTED, State.CHANGES_REQUESTED, State.WITHDRAWN):
        raise _wrong_state(application, "withdrawn")
    application.state = State.WITHDRAWN
    application.save()
    return application


@action
def delete_draft(*, actor: Handler, application: Application) -> None:
    _require_applicant(actor, application)
    if application.state != State.DRAFT:
        raise _wrong_state(application, "deleted")
    release_portrait(application)
    Notice.objects.filter(link=application.get_absolute_url()).update(link="")
    application.delete()


def require_room(handler: Handler) -> None:
    if handler.applications.filter(state__in=Application.OPEN).count() >= MAX_OPEN_APPLICATIONS:
        raise Refusal(
            f"You have {MAX_OPEN_APPLICATIONS} open applications, which is the limit. "
            "Delete a draft or withdraw one first."
        )


def _require_applicant(actor: Handler, application: Application) -> None:
    if not actor.is_active or application.handler_id != actor.pk:
        raise NotAllowed("Only the handler who wrote an application can do that.")


def _wrong_state(application: Application, done: str) -> Refusal:
    standing = {
        State.DRAFT: "is still a draft",
        State.CHANGES_REQUESTED: "is waiting for your changes",
    }.get(State(application.state), f"has been {application.state}")
    return Refusal(f"This application {standing}, so it can't be {done}.")
