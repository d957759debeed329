"""What the roster announces. Each is sent once its change is made."""

from legion.core.signals import Signal
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

handler_left = Signal[[Handler]]()
"""Their account is closed, and their personal data must go."""
wrestler_handed_over = Signal[[Wrestler, Handler | None]]()
"""With their former handler."""
