"""The ways from a wrestler's page to their standing orders, and staff's look at them."""

from django.db.models import Exists
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from matches.standing_orders.in_use import is_in_use, shows_trying
from matches.standing_orders.looking import SECRET_RULES, look_at_standing_orders
from matches.standing_orders.reading_back import read_back
from matches.standing_orders.views.cards import preferences_in_words
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.permissions import handles
from roster.seasons.house_rules import HouseRule
from roster.wrestlers.models import Wrestler


def try_outs() -> dict[str, Exists]:
    """Annotations for standing_orders/tools.html, which so costs the profile no query."""
    return {
        "cards_are_tried": Exists(shows_trying(HouseRule.CARDS)),
        "orders_are_tried": Exists(shows_trying(HouseRule.ORDERS)),
    }


@require_POST
@staff_only
def look(request: HandlerRequest, pk: int) -> HttpResponse:
    """They are the reply to the POST, so that no address shows them without a line in the log."""
    if not any(map(is_in_use, SECRET_RULES)):
        raise Http404
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    seen = look_at_standing_orders(actor=request.user, wrestler=wrestler)
    context = {
        "wrestler": wrestler,
        "is_own": handles(request.user, wrestler),
        "seen": seen,
        "preferences": seen.preferences and preferences_in_words(seen.preferences),
        "read_back": seen.orders and read_back(seen.orders, wrestler.hp),
    }
    return render(request, "standing_orders/look.html", context)
