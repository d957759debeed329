"""What pick'em adds to the league."""

from collections.abc import Iterator

from django.db.models import Count
from django.urls import reverse

from league.pick_em.actions import clear_lapsed_picks, pass_on_picks, why_picks_are_closed
from legion.core.backup_policy import AS_THE_SITE_SHOWS
from legion.core.features import Feature, Rows, ToDo, season_link
from legion.core.notices import notify
from matches.shows.models import Match, Show
from matches.signals import card_changed, concerned_with, place_passed_on, show_unlocked
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.signals import handler_left


def _to_pick(viewer: Handler, season: Season) -> Iterator[ToDo]:
    announced = season.shows.filter(state=Show.State.ANNOUNCED)
    matches = Match.objects.filter(show__in=announced, is_exhibition=False)
    unpicked = matches.exclude(pk__in=viewer.predictions.standing().values("match"))
    left = dict(unpicked.order_by().values_list("show").annotate(Count("pk")))
    for show in announced:
        if (count := left.get(show.pk)) and not why_picks_are_closed(show):
            text = f"Pick'em: you have {count} match{'es' * (count > 1)} to pick on {show}."
            url = reverse("pick-em-picks", args=[show.pk])
            yield ToDo(text, url, "Make your picks", due=show.sheet_deadline)


def _predictions(handler: Handler) -> Rows:
    picks = handler.predictions.standing().order_by("match")
    return picks.values("match", "match__show__season__name", "match__show__week", "entrant__name")


def _players(show: Show) -> list[Handler]:
    return list(Handler.objects.filter(predictions__match__show=show).distinct())


def _tell_of_unlocking(show: Show) -> None:
    if show.season.has_pick_em:
        link = reverse("pick-em-picks", args=[show.pk])
        notify(_players(show), f"{show} is unlocked: picks can change again", link=link)


FEATURE = Feature(
    switches={HouseRule.PICK_EM: season_link("Pick'em", "pick-em", "pick-em")},
    to_dos=[_to_pick],
    fragments={"show actions": "pick_em/link.html"},
    reactions=[
        card_changed.then(clear_lapsed_picks),
        place_passed_on.then(pass_on_picks),
        concerned_with.then(_players),
        show_unlocked.then(_tell_of_unlocking),
        handler_left.then(lambda handler: handler.predictions.secret().delete()),
    ],
    personal_data={"predictions": _predictions},
    backup={"league.Prediction": AS_THE_SITE_SHOWS},
    lost_in_download={HouseRule.PICK_EM: "picks for shows that haven't locked"},
)
