"""Pick'em: the form, a week's picks, the table, and a player's record."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.pick_em.actions import make_picks, matches_to_pick, why_picks_are_closed
from league.pick_em.crowd import Split, placings, splits_of
from league.pick_em.finding import pick_em_season, pick_em_week
from league.pick_em.models import Prediction
from league.pick_em.table import pick_em_table
from legion.core.edits import Edit
from legion.core.forms import refusals_into
from legion.core.paging import page_of
from matches.shows.models import Match, Show
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season

PLAYERS_TO_A_PAGE = 100
MOST_BACKERS_NAMED = 30


def _weeks_of(season: Season, viewer: Viewer) -> list[Show]:
    """Those that were played, or can be."""
    played = Prediction.objects.visible_to(viewer).filter(match__show__season=season)
    ids = set(played.values_list("match__show", flat=True).distinct())
    return [show for show in season.shows.all() if show.pk in ids or not why_picks_are_closed(show)]


@require_safe
def table(request: HttpRequest, pk: int) -> HttpResponse:
    season = pick_em_season(request.user, pk)
    standings, weeks = pick_em_table(season), _weeks_of(season, request.user)
    context = {
        "season": season,
        "weeks": weeks,
        "table": standings,
        "page": page_of(request, standings.rows, PLAYERS_TO_A_PAGE),
        "to_pick": [show for show in weeks if not why_picks_are_closed(show)],
    }
    return render(request, "pick_em/table.html", context)


@require_safe
def week(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = request.user
    show = pick_em_week(viewer, pk)
    splits = splits_of(matches_to_pick(show), viewer)
    context = {
        "season": show.season,
        "weeks": _weeks_of(show.season, viewer),
        "show": show,
        "is_open": not why_picks_are_closed(show),
        "splits": [(split, split.side_of(viewer)) for split in splits],
        "picked": sum(split.side_of(viewer) is not None for split in splits),
        "page": page_of(request, placings(splits), PLAYERS_TO_A_PAGE),
        "most_named": MOST_BACKERS_NAMED,
    }
    return render(request, "pick_em/week.html", context)


class PicksForm(forms.Form):
    """A side is posted as its first wrestler, so a swap of corners in between misleads nobody."""

    def __init__(self, data: QueryDict | None, splits: list[Split], player: Handler) -> None:
        super().__init__(data)
        self.splits = {f"match-{split.match.pk}": split for split in splits}
        changed = "This match has just changed. Pick it again."
        for name, split in self.splits.items():
            picked = split.side_of(player)
            self.fields[name] = forms.TypedChoiceField(
                choices=[(e.wrestler_id, e.name) for side in split.sides for e in side.entrants],
                label=str(split.match),
                coerce=int,
                required=False,
                initial=picked and picked.entrants[0].wrestler_id,
                error_messages={"invalid_choice": changed},
            )

    def rows(self) -> list[tuple[Split, forms.BoundField, str]]:
        return [
            (split, self[name], str(self[name].value() or ""))
            for name, split in self.splits.items()
        ]

    def picks(self) -> dict[int, int]:
        return {self.splits[name].match.pk: pk for name, pk in self.cleaned_data.items() if pk}


@handlers_only
def picks(request: HandlerRequest, pk: int) -> HttpResponse:
    show = pick_em_week(request.user, pk)
    back = reverse("pick-em-week", args=[pk])
    if why_not := why_picks_are_closed(show):
        if request.method == "POST":
            messages.error(request, f"Those picks weren't saved. {why_not}")
        return redirect(back)
    player = request.user
    edit = Edit(
        request, lambda data: PicksForm(data, splits_of(matches_to_pick(show), player), player)
    )
    form = edit.form
    if form.is_valid():
        with refusals_into(form), edit.saving():
            make_picks(actor=request.user, show=show, picks=form.picks())
            messages.success(request, "Your picks are saved.")
            return redirect(back)
    return render(request, "pick_em/picks.html", {"show": show, "form": form, "edit": edit})


@require_safe
def player(request: HttpRequest, pk: int, player_pk: int) -> HttpResponse:
    viewer = request.user
    season = pick_em_season(viewer, pk)
    player = get_object_or_404(Handler.objects.in_public(), pk=player_pk)
    theirs = Prediction.objects.visible_to(viewer).filter(player=player, match__show__season=season)
    matches = Match.objects.filter(pk__in=theirs.standing().values("match")).defer("bout")
    by_show: dict[int | None, list[tuple[Split, object]]] = {}
    for split in splits_of(matches, viewer):
        by_show.setdefault(split.match.show_id, []).append((split, split.side_of(player)))
    standing = next((row for row in pick_em_table(season).rows if row.player == player), None)
    scores = {score.show: score for score in standing.weeks} if standing else {}
    weeks = _weeks_of(season, viewer)
    context = {
        "season": season,
        "weeks": weeks,
        "player": player,
        "standing": standing,
        "record": [
            (show, scores.get(show), by_show.get(show.pk, []))
            for show in reversed(weeks)
            if show in scores or show.pk in by_show
        ],
    }
    return render(request, "pick_em/player.html", context)
