"""What accounts add to the league."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from legion.core.backup_policy import LEFT_OUT, Mask, Policy
from legion.core.features import Feature
from legion.core.tidying import SPENT_KEPT_FOR, forget
from roster.accounts import to_dos
from roster.accounts.emails import resend_due_confirmations
from roster.accounts.models import Invitation
from roster.accounts.passwords import resend_due_reset_links

FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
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
                "password": Mask(UNUSABLE_PASSWORD_PREFIX, lambda rows, me: rows.exclude(pk=me.pk))
            }
        ),
        "roster.Invitation": LEFT_OUT,
        "roster.ResetMail": LEFT_OUT,
    },
)
