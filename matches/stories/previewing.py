"""Rendering a draft. Its writer can change it at will, so no cache helps, and it is rationed."""

from legion.core.throttle import RateLimit
from roster.accounts.models import Handler

LONG = 20_000
PREVIEWS = RateLimit("previews", 600, 5)
LONG_PREVIEWS = RateLimit("previews of long writing", 60, 5)


def spend_preview(writer: Handler, text: str) -> None:
    (LONG_PREVIEWS if len(text) > LONG else PREVIEWS).spend(str(writer.pk))
