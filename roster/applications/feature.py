"""What applications add to the league."""

from django.db.models import Q

from legion.core.backup_policy import Mask, Policy
from legion.core.features import Feature
from roster.applications import to_dos
from roster.applications.models import Application
from roster.wrestlers.feature import CHARACTER
from roster.wrestlers.sealed import public_order, public_sheet

FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
    personal_data={
        "applications": lambda handler: (
            Application.objects.visible_to(handler)
            .filter(handler=handler)
            .values(*CHARACTER, "state", "note", "created_at", "submitted_at", "as_sent")
        ),
    },
    backup={
        "roster.Application": Policy(
            keep=lambda rows, me: rows.visible_to(me).filter(
                Q(as_sent__isnull=True) | Q(handler=me)
            ),
            masks={
                "strategy": Mask(public_order),
                "strategy_text": Mask(""),
                "as_sent": Mask(lambda sent: public_sheet(sent) | {"strategy_text": ""}),
            },
        ),
    },
)
