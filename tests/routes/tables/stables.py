from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from matches.stables.models import Stable
from roster.wrestlers.models import Wrestler
from tests.routes.route import BUTTON, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.people import make_wrestler

REASON = {"reason": "It was asked for."}
LEADERS = OWNER | STAFF


def owned(world, name):
    return Wrestler.objects.filter(name=name).first() or make_wrestler(name, world.owner)


def stable(world):
    """The owner leads it, with two members and an invitation."""
    now = timezone.now()
    *members, asked = world.wrestler, owned(world, "Second"), owned(world, "Asked")
    made = Stable.objects.create(kind="stable", name="Firm", name_key="firm", formed_at=now)
    for wrestler in members:
        made.members.create(wrestler=wrestler, joined_at=now)
    made.members.create(wrestler=asked)
    return [made.pk]


def member(world):
    return [*stable(world), world.wrestler.pk]


def invited(world):
    return [*stable(world), owned(world, "Asked").pk]


def picture(world):
    stable(world)
    Stable.objects.update(picture=default_storage.save("stables/firm.webp", ContentFile(b"RIFF")))
    return ["firm"]


def founding(world):
    members = [make_wrestler(role, getattr(world, role)).pk for role in sorted(LOGGED_IN)]
    return {"name": "Firm", "kind": "stable", "members": members}


def post(name, allowed, arguments, data=lambda world: REASON):
    return Route(f"api-stable-{name}", allowed, arguments, BUTTON, data)


ROUTES = [
    Route("stables", EVERYONE),
    Route("stable", EVERYONE, stable),
    Route("stable-picture", EVERYONE, picture),
    Route("stable-new", LOGGED_IN, methods=FORM),
    *(Route(f"stable-{name}", LEADERS, stable, FORM) for name in ("edit", "invite", "disband")),
    Route("stable-accept", OWNER, invited, BUTTON),
    Route("stable-decline", LEADERS, invited, FORM),
    Route("stable-leave", LEADERS, member, FORM),
    Route("stable-remove", STAFF, stable, FORM),
    Route("api-stables", EVERYONE),
    Route("api-stables", LOGGED_IN, methods=BUTTON, data=founding),
    Route("api-stable", EVERYONE, stable),
    Route("api-stable", LEADERS, stable, ("PATCH",), lambda world: {"story": "New.", **REASON}),
    post("invite", LEADERS, stable, lambda world: {"wrestler": owned(world, "New").pk, **REASON}),
    post("accept", OWNER, invited, lambda world: {}),
    post("decline", LEADERS, invited),
    post("leave", LEADERS, member),
    post("disband", LEADERS, stable),
    post("remove", STAFF, stable),
]
