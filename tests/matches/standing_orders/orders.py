"""What these tests share."""

from dataclasses import replace

from legion.core.models import Notice
from legion.engine.house.corner import NamedList, Orders
from legion.engine.moves import Move
from matches.shows.models import Entrant
from matches.standing_orders.conditional import set_orders
from roster.wrestlers.editing import set_strategy

LINE = "case: HP<=30 FOE>20 use Desperation"


def own(wrestler):
    return {"actor": wrestler.handler, "wrestler": wrestler}


def backwards(wrestler):
    return wrestler.strategy_list[::-1]


def give_orders(wrestler, *lines):
    orders = Orders((NamedList("Desperation", backwards(wrestler)),), lines or (LINE,))
    set_orders(**own(wrestler), orders=orders)
    return orders


def with_a_new_move(strategy):
    return tuple(
        replace(move, name="Big Hello") if move == strategy[0] else move for move in strategy
    )


def learn_a_move(wrestler):
    set_strategy(**own(wrestler), strategy=with_a_new_move(wrestler.strategy_list))


def locked_sheet(show, wrestler):
    return Entrant.objects.get(match__show=show, wrestler=wrestler).sheet


def locked_list(show, wrestler):
    return tuple(Move(**entry) for entry in locked_sheet(show, wrestler)["strategy"])


def told(handler, words):
    return list(Notice.objects.filter(recipient=handler, subject__contains=words))


def text_of(response):
    assert response.status_code == 200
    return response.content.decode().replace("&#x27;", "'")
