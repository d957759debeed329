"""The roster page."""

from typing import Any

from django import forms
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.functional import lazy

from league.home.cache import cached_page
from league.standings.statistics import WRESTLER, Record, career_scores, records_by
from legion.core.names import CUP
from legion.core.paging import page_of
from legion.core.text import name_key
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.progression import TOP_LEVEL
from matches.stories.folding import fold
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

CARDS_TO_A_PAGE = 60
FREE_AGENTS = "free"
ORDERS = {
    "": ("Active first", ["status"]),
    "name": ("Name", []),
    "hp": ("Most HP", ["-hp"]),
    "cups": (lazy(lambda: f"Most {CUP.short.win}s", str)(), ["-cups", "-hp"]),
    "newest": ("Newest", ["-debut_at"]),
}


def _choice(choices: list[Any]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *choices], required=False)


class RosterSearch(forms.Form):
    q = forms.CharField(
        label="Ring name or handler",
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.SearchInput({"placeholder": "Ring name or handler"}),
    )
    team = _choice([])
    alignment = _choice(Wrestler.Alignment.choices)
    kind = _choice(Wrestler.Kind.choices)
    level = _choice([(level, level) for level in range(1, TOP_LEVEL + 1)])
    status = _choice(Wrestler.Status.choices)
    sort = forms.ChoiceField(
        label="Sort by", choices=[(key, order[0]) for key, order in ORDERS.items()], required=False
    )
    no_handler = forms.BooleanField(label="Needs a handler", required=False)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        season = Season.current()
        self.places = season.memberships.filter(left_at=None)
        teams = season.teams.values_list("pk", "name")
        self.fields["team"] = _choice([*teams, (FREE_AGENTS, "Free agents")])

    def found(self) -> QuerySet[Wrestler]:
        """A field that makes no sense shows its error, and the others still apply."""
        self.is_valid()
        asked = {name: value for name, value in self.cleaned_data.items() if value}
        wrestlers = Wrestler.objects.filter(
            **{name: asked[name] for name in ("alignment", "kind", "status") if name in asked}
        )
        if asked.get("team") == FREE_AGENTS:
            wrestlers = wrestlers.active().exclude(pk__in=self.places.values("wrestler"))
        elif "team" in asked:
            members = self.places.filter(team=asked["team"]).values("wrestler")
            wrestlers = wrestlers.filter(pk__in=members)
        if "level" in asked:
            wrestlers = wrestlers.competitors().filter(level=asked["level"])
        if "no_handler" in asked:
            wrestlers = wrestlers.filter(handler=None)
        if "q" in asked:
            wrestlers = wrestlers.filter(pk__in=_named(wrestlers, asked["q"]))
        return wrestlers.order_by(*ORDERS[asked.get("sort", "")][1], "name_key")


def _named(wrestlers: QuerySet[Wrestler], search: str) -> list[int]:
    """Neither database can pass over accents by itself, so the names are matched here."""
    words = fold(name_key(search)).split()
    rows = wrestlers.values_list("pk", "name_key", "former_names", "handler__username_key")
    names = ((pk, fold(" ".join([now, *before, who or ""]))) for pk, now, before, who in rows)
    return [pk for pk, name in names if all(word in name for word in words)]


@cached_page
def roster(request: HttpRequest) -> HttpResponse:
    form = RosterSearch(request.GET)
    cards = form.found().defer(*Wrestler.PROSE_FIELDS)
    place = form.places.filter(wrestler=OuterRef("pk"))
    cards = cards.annotate(
        team_name=place.values("team__name"), team_colour=place.values("team__colour")
    )
    page = page_of(request, cards, CARDS_TO_A_PAGE)
    records = records_by(WRESTLER, career_scores().filter(entrant__wrestler__in=list(page)))
    context = {
        "form": form,
        "page": page,
        "cards": [(wrestler, records.get(wrestler.pk, Record())) for wrestler in page],
        "is_filtered": bool(set(form.changed_data) - {"q"}),
    }
    return render(request, "wrestlers/roster.html", context)
