"""What the roster announces. Each is sent once its change is made."""

from legion.core.signals import Signal
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

handler_left = Signal[[Handler]]()
"""Their account is closed, and their personal data must go."""
wrestler_handed_over = Signal[[Wrestler, Handler | None]]()
"""With their former handler."""
roster_changed = Signal[[]]()
"""A wrestler came, went or changed status, or staff changed a team's line-up."""
season_changed = Signal[[Season]]()
"""Its settings or house rules, an award revoked, or its end."""
sheet_changed = Signal[[]]()
"""A wrestler's HP, attributes, moves, alignment or manager may have."""
wrestler_renamed = Signal[[Wrestler]]()
handler_trusted = Signal[[Handler]]()
"""They were vouched for, or given a role or a character. They may have been trusted before."""
writing_was_hidden = Signal[[Handler]]()
writing_shown = Signal[[Handler]]()
"""All that they wrote was hidden, and is on view again."""
