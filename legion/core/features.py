"""What a part of the league can declare, as `FEATURE` in its `feature.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from django.http import HttpRequest
from django.template import Context
from django.urls import reverse

from legion.installed import FEATURES

if TYPE_CHECKING:
    from legion.core.backup_policy import Policy
    from legion.core.signals import Reaction
    from legion.core.timeline import Deadline

# Their classes are above this layer.
_Handler = Any
_Season = Any

Job = Callable[[], object]
Rows = Iterable[Mapping[str, Any]]


class Switch(Protocol):
    """A house rule."""

    def is_on(self, season: _Season) -> bool: ...


@dataclass(frozen=True)
class ToDo:
    """Something that waits for a person, on their home page."""

    text: str
    url: str
    button: str
    press: bool = False
    """The button posts to `url`, rather than leading there."""
    due: datetime | None = None
    optional: bool = False
    """Nothing is lost by leaving it, so it gives way to those that aren't."""
    acts_on: str = ""
    """The version of what the button was shown beside."""
    is_trouble: bool = False
    """The site itself is unwell, so it comes first."""


class Link(NamedTuple):
    """A house rule's public page, which the masthead leads to while the rule is on."""

    label: str
    """A word or two: a phone shows them all."""
    url: str
    routes: tuple[str, ...] = ()
    """How the names begin of its other pages, where their addresses aren't below its own."""

    def is_current(self, request: HttpRequest) -> bool:
        route = request.resolver_match.view_name if request.resolver_match else ""
        return request.path.startswith(self.url.partition("?")[0]) or route.startswith(self.routes)


def season_link(label: str, route: str, *routes: str) -> Callable[[_Season], Link]:
    """To a route that takes the season's id."""
    return lambda season: Link(label, reverse(route, args=[season.pk]), routes)


@dataclass(frozen=True, kw_only=True)
class Feature:
    switches: Mapping[Switch, Callable[[_Season], Link] | None] = field(default_factory=dict)
    """With all of them off, it has no to-dos, and its personal data is left out while empty.

    Making a rule's link must ask the database nothing.
    """
    to_dos: Sequence[Callable[[_Handler, _Season], Iterable[ToDo]]] = ()
    fragments: Mapping[str, str | Callable[[Context], str]] = field(default_factory=dict)
    """A template, or what makes safe HTML, for where a page says `{% fragments "place" %}`."""
    reactions: Sequence[Reaction] = ()

    deadlines: Sequence[Deadline] = ()
    loose_ends: Sequence[Job] = ()
    """What an earlier change left to the queue, and any deadline must find done."""
    sweepers: Sequence[Job] = ()
    """Work that goes by the clock, or sends a lost message again. Quick, and safe to run twice."""
    pruning: Sequence[Job] = ()
    """Hourly, to forget what would pile up."""

    personal_data: Mapping[str, Callable[[_Handler], Rows]] = field(default_factory=dict)
    """Parts of a handler's download. Each row's "portrait" is packed too."""
    backup: Mapping[str, Policy] = field(default_factory=dict)
    """What the commissioner's download holds of each of its models, by label."""
    lost_in_download: Mapping[Switch, str] = field(default_factory=dict)
    """What to tell the league that it has lost, if a download is restored with that rule in use."""

    def is_on(self, season: _Season) -> bool:
        return not self.switches or any(switch.is_on(season) for switch in self.switches)


def modules_named(name: str, within: str = "") -> list[ModuleType]:
    """That module of each part that has one."""
    paths = (f"{part}.{name}" for part in FEATURES if part.startswith(within))
    return [import_module(path) for path in paths if find_spec(path)]


@cache
def features() -> list[Feature]:
    return [module.FEATURE for module in modules_named("feature")]
