"""Bringing a league's existing wrestlers in from elsewhere. See docs/moving-in.md."""

from roster.moving_in.batch import (
    MAX_ARRIVALS,
    MAX_BYTES,
    AlreadyMovedIn,
    move_in,
    read_batch,
    text_of_file,
)
from roster.moving_in.template import template_csv

__all__ = [
    "MAX_ARRIVALS",
    "MAX_BYTES",
    "AlreadyMovedIn",
    "move_in",
    "read_batch",
    "template_csv",
    "text_of_file",
]
