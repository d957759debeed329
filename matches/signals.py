"""What shows and results announce. Each is sent once its change is made, unless it says not."""

from collections.abc import Iterable

from legion.core.signals import Question, Signal
from matches.shows.models import Entrant, Match, Show
from roster.accounts.models import Handler

show_announced = Signal[[Show]]()
show_locked = Signal[[Show]]()
show_called_off = Signal[[Show]]()
show_leaving = Signal[[Show]]()
"""An extra show is about to be deleted."""
show_unlocked = Signal[[Show]]()
show_published = Signal[[Show]]()
concerned_with = Question[[Show], Handler]()
"""Who else should hear that it is called off?"""
place_passed_on = Signal[[Entrant, Entrant]]()
"""From a place that is about to go, to that of whoever stands in."""
card_changed = Signal[[Show]]()
"""A match was added, changed or removed."""
show_described = Signal[[Show]]()
"""Staff have saved its title, place, blurb or poster."""
terms_changed = Signal[[]]()
"""Something else that booked matches go by: a substitute, their order, a title or their rules."""
result_corrected = Signal[[Match]]()
"""A published show's match lost its result, or has a new one. Never sent under embargo."""
result_set_aside = Signal[[Match]]()
"""It was voided or overruled. This is sent under embargo too, so mind who is told."""
missing_from = Question[[Iterable[Show]], tuple[int, str]]()
"""Who is on these cards and can't wrestle? In words, with the show's id."""
in_print = Question[[], Iterable[tuple[str, ...]]]()
"""What other writing has been published, whose pictures a download must keep?"""
