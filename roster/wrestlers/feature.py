"""What wrestlers add to the league."""

from legion.core.backup_policy import WHOLE, Mask, Policy
from legion.core.features import Feature
from roster.wrestlers.models import Character, LedgerEntry
from roster.wrestlers.sealed import public_order

_SHEET = ("strength", "speed", "agility", "finisher", "strategy")
CHARACTER = ("name", "kind", *Character.BIO_FIELDS, "portrait", "answers", *_SHEET)

FEATURE = Feature(
    personal_data={
        "wrestlers": lambda handler: handler.wrestlers.values(
            *CHARACTER, "former_names", "status", "debut_at", "hp", "level", "highest_level", "cups"
        ),
        "ledger": lambda handler: LedgerEntry.objects.filter(wrestler__handler=handler).values(
            "wrestler__name", "season__name", "kind", "hp", "note", "at"
        ),
    },
    backup={
        "roster.LedgerEntry": WHOLE,
        "roster.Wrestler": Policy(
            masks={
                "strategy": Mask(public_order),
                "stored_preferences": Mask({}),
                "stored_orders": Mask({}),
                "list_saved_at": Mask(None),
            }
        ),
    },
)
