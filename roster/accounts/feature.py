"""What accounts add to the league."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.urls import reverse

from legion.core.backup_policy import LEFT_OUT, Mask, Policy
from legion.core.features import Feature, ToDo
from legion.core.tidying import SPENT_KEPT_FOR, forget
from roster.accounts.emails import needs_confirming, resend_due_confirmations
from roster.accounts.models import Handler, Invitation, barred_now
from roster.accounts.passwords import resend_due_reset_links
from roster.seasons.models import Season


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    if not needs_confirming(viewer):
        return []
    text = "Confirm your e-mail address, so that you can reset a forgotten password."
    return [ToDo(text, reverse("send-confirmation"), "Send me a link", press=True)]


FEATURE = Feature(
    to_dos=[to_dos],
    sweepers=[resend_due_reset_links, resend_due_confirmations],
    pruning=[lambda: forget(Invitation.objects.all(), "expires_at", SPENT_KEPT_FOR)],
    personal_data={
        "api_tokens": lambda handler: handler.api_tokens.values(
            "name", "read_only", "made_at", "last_used_at"
        ),
    },
    backup={
        "roster.ApiToken": LEFT_OUT,
        "roster.ConfirmationMail": LEFT_OUT,
        "roster.Handler": Policy(
            masks={
                "password": Mask(UNUSABLE_PASSWORD_PREFIX, lambda rows, me: rows.exclude(pk=me.pk)),
                # The next login brings it back.
                "discord_name": Mask("", lambda rows, me: rows.filter(shows_discord_name=False)),
                "unlinked_discord_id": Mask("", lambda rows, me: rows.exclude(barred_now())),
            }
        ),
        "roster.Invitation": LEFT_OUT,
        "roster.ResetMail": LEFT_OUT,
    },
)
