from roster.accounts.actions import close_account
from roster.wrestlers.careers import hand_over

__all__ = ["close_account", "hand_over"]
