"""The files that are drawn from the league's colours, since a page may have no style of its own."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from legion.core.models import USUAL_COLOURS, League
from legion.core.palette import shades
from legion.core.versions import version_of


@dataclass(frozen=True)
class Look:
    """Addresses for every page. Each changes when its file does, so browsers may keep the files."""

    mark: str
    stylesheet: str
    """Blank for the usual colours, which are the theme's own."""


def stylesheet(league: League) -> str:
    chosen = shades(league.main_colour, league.accent_colour)
    return ":root {\n" + "".join(f"  {name}: {value};\n" for name, value in chosen.items()) + "}\n"


def badge(league: League) -> str:
    """The initials as an SVG picture, for a league with no logo."""
    chosen = shades(league.main_colour, league.accent_colour)
    context = {
        "initials": league.initials,
        "width": min(24, 10 * len(league.initials)),
        "fill": chosen["--main"],
        "rim": chosen["--accent"],
    }
    return render_to_string("identity/badge.svg", context)


def look_of(league: League) -> Look:
    if league.logo:
        mark = league.logo.url
    elif league.initials:
        mark = f"{reverse('league-badge')}?v={version_of(badge(league))}"
    else:
        mark = static("img/mark.svg")
    if (league.main_colour, league.accent_colour) == USUAL_COLOURS:
        return Look(mark, "")
    return Look(mark, f"{reverse('league-colours')}?v={version_of(stylesheet(league))}")
