"""Changing how the league looks."""

import re
from collections.abc import Mapping

from league.identity.links import checked_links
from legion.core.actions import action
from legion.core.emblems import replace_emblem
from legion.core.log import record
from legion.core.models import MAX_INITIALS, MAX_TAGLINE_LENGTH, League
from legion.core.names import NAMES, checked_names
from legion.core.pictures import Picture
from legion.core.refusals import Refusal
from legion.core.text import checked_line
from legion.engine.phrases import join_names
from matches.shows.kinds import Kind
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.permissions import require_commissioner


@action
def change_look(
    *,
    actor: Handler,
    tagline: str,
    initials: str,
    main_colour: str,
    accent_colour: str,
    links: str = "",
    pictures: Mapping[str, Picture | None] | None = None,
) -> None:
    """`pictures` has "logo" or "banner" only to change it. None takes it away."""
    require_commissioner(actor)
    league = League.current()
    chosen = {
        "tagline": checked_line(tagline, "That", limit=MAX_TAGLINE_LENGTH, field="tagline"),
        "initials": checked_line(initials, "That", limit=MAX_INITIALS, field="initials"),
        "main_colour": _checked_colour(main_colour, "main_colour"),
        "accent_colour": _checked_colour(accent_colour, "accent_colour"),
        "links": checked_links(links),
    }
    changed = [field for field, value in chosen.items() if getattr(league, field) != value]
    for field in changed:
        setattr(league, field, chosen[field])
    league.save()
    # Last, so that no refusal leaves a file behind.
    for field, picture in (pictures or {}).items():
        if replace_emblem(getattr(league, field), picture):
            changed.append(field)
    if changed:
        record(actor, f"changed the league's {join_names(changed).replace('_', ' ')}")


@action
def change_names(*, actor: Handler, names: Mapping[str, str]) -> None:
    """By the keys of `NAMES`. One that is blank or left out goes back to the usual name."""
    require_commissioner(actor)
    league = League.current()
    before, league.names = league.names, checked_names(names)
    if changed := [key for key in NAMES if before.get(key) != league.names.get(key)]:
        league.save()
        Show.kinds_renamed([Kind.PLAYOFF if key == "cup" else key for key in changed])
        now = [f"“{league.names.get(key, NAMES[key].usual)}”" for key in changed]
        record(actor, f"changed the league's names: it now has {join_names(now)}")


def _checked_colour(typed: str, field: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", typed):
        raise Refusal("Give a colour as # and six hex digits, such as #c8102e.", field=field)
    return typed.lower()
