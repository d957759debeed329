from roster.models.accounts import ConfirmationMail, Invitation, ResetMail
from roster.models.applications import Application
from roster.models.handlers import Handler, Role
from roster.models.ledger import LedgerEntry
from roster.models.seasons import Season
from roster.models.teams import Membership, Team
from roster.models.tokens import ApiToken
from roster.models.wrestlers import Character, Wrestler

__all__ = [
    "ApiToken",
    "Application",
    "Character",
    "ConfirmationMail",
    "Handler",
    "Invitation",
    "LedgerEntry",
    "Membership",
    "ResetMail",
    "Role",
    "Season",
    "Team",
    "Wrestler",
]
