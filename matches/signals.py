"""What shows and results announce. Each is sent once its change is made, unless it says not."""

from legion.core.signals import Signal
from matches.shows.models import Match, Show

show_announced = Signal[[Show]]()
show_locked = Signal[[Show]]()
show_unlocked = Signal[[Show]]()
show_published = Signal[[Show]]()
calling_off = Signal[[Show]]()
"""Sent while the show still has its card."""
card_changed = Signal[[Show]]()
"""A match was added, changed or removed."""
result_corrected = Signal[[Match]]()
"""A published show's match lost its result, or has a new one. Never sent under embargo."""
