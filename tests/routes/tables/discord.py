from django.utils import timezone

from legion.core.unsubscribing import unsubscribe_path
from matches.stories.models.discord import Post
from tests.routes.route import BUTTON, COMMISSIONER, EVERYONE, FORM, STAFF, Route
from tests.routes.tables import exports


def failed_post(world):
    return [Post.objects.create(kind="test", state="failed", stale_at=timezone.now()).pk]


def published_show(world):
    return exports.published_show(world)[:1]


def token(world):
    return [unsubscribe_path(world.owner).split("/")[-2]]


ROUTES = [
    Route("discord", STAFF),
    Route("discord-connect", COMMISSIONER, methods=FORM),
    Route("discord-disconnect", COMMISSIONER, methods=BUTTON),
    Route("discord-share", COMMISSIONER, methods=BUTTON),
    Route("discord-parts", EVERYONE, published_show),
    Route("discord-send-show", STAFF, published_show, BUTTON),
    Route("discord-test", STAFF, methods=BUTTON),
    Route("discord-retry", STAFF, failed_post, BUTTON),
    Route("discord-leave-out", STAFF, failed_post, BUTTON),
    Route("unsubscribe", EVERYONE, token, FORM),
]
