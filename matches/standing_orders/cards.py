"""How a wrestler plays strategy cards, and the manager who earns them one more."""

from django.db.models import QuerySet

from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.house.corner import CardPreferences
from legion.engine.house.house_json import preferences_to_json
from legion.engine.house.legality import preference_problems
from legion.engine.json_reader import quote
from matches.standing_orders.in_use import require_in_corner, require_in_use
from roster.accounts.models import Handler
from roster.permissions import handles, require_handler_of
from roster.seasons.house_rules import HouseRule, deck_of
from roster.seasons.models import Season
from roster.signals import sheet_changed
from roster.wrestlers.models import Wrestler


@action
def set_card_preferences(
    *, actor: Handler, wrestler: Wrestler, preferences: CardPreferences
) -> None:
    require_in_corner(actor, wrestler, HouseRule.CARDS)
    in_the_deck = {card.name for card in deck_of(Season.current())}
    if strange := [name for name in preferences.spare if name not in in_the_deck]:
        raise Refusal(f"The deck has no card called {quote(strange[0])}.", field="spare")
    if problem := next(preference_problems(preferences), None):
        raise Refusal(problem.message, field=problem.part)
    wrestler.stored_preferences = preferences_to_json(preferences)
    wrestler.save(update_fields=["stored_preferences"])


def managers_open_to(actor: Handler) -> QuerySet[Wrestler]:
    """A handler's own manager characters. Staff can pair a wrestler with anyone's."""
    active = Wrestler.objects.filter(kind=Wrestler.Kind.MANAGER, status=Wrestler.Status.ACTIVE)
    return active if actor.is_staff else active.filter(handler=actor)


@action
def set_manager(*, actor: Handler, wrestler: Wrestler, manager: Wrestler | None) -> None:
    """It is worth a card, so it is always logged."""
    require_handler_of(actor, wrestler, or_staff=True)
    require_in_use(HouseRule.CARDS, wrestler)
    former = wrestler.managed_by
    if manager == former:
        return
    if manager and not managers_open_to(actor).contains(manager):
        whose = "" if actor.is_staff else " of yours. Staff can arrange somebody else's"
        raise Refusal(f"{manager} isn't an active manager{whose}.", field="manager")
    wrestler.managed_by = manager
    wrestler.save(update_fields=["managed_by"])
    summary = (
        f"made {manager} the manager of {wrestler}"
        if manager
        else f"parted {wrestler} from their manager, {former}"
    )
    link = wrestler.get_absolute_url()
    record(actor, summary, link=link, own_interest=actor.is_staff and handles(actor, wrestler))
    concerned = [one.handler for one in (wrestler, manager, former) if one]
    notify((one for one in concerned if one != actor), f"{actor} {summary}", link=link)
    sheet_changed.send()
