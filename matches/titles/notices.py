"""Telling handlers of title changes. Each notice gives a result away, so none is e-mailed."""

from legion.core.models import Notice
from legion.core.notices import notify
from legion.engine.phrases import join_names
from matches.shows.card import show_of
from matches.shows.models import Match, Show
from matches.titles.histories import History, histories_of
from matches.titles.lineage import Contest, Reign, Side
from matches.titles.models import Belt
from roster.accounts.models import Handler


def tell_new_champions(show: Show) -> None:
    for history in histories_of(Belt.objects.filter(stakes__match__show=show).distinct()):
        for reign in _won_in_the_ring(history):
            if history.matches[reign.began.id].show_id == show.pk:
                _tell_of_win(history, reign)


def follow_correction(match: Match) -> None:
    """One result can make or unmake every later reign, so those are looked at again too."""
    out_at = show_of(match).published_at
    assert out_at
    for history in histories_of(Belt.objects.filter(stakes__match=match)):
        took_any = _take_back_wins(history)
        for reign in _won_in_the_ring(history):
            if reign.began.at >= out_at:
                _tell_of_win(history, reign)
        current = history.lineage.current
        if took_any and current and current.began.at < out_at:
            subject = f"{history.belt} goes back to {history.holder_names}"
            _tell(current.holders, subject, f"The result of {match} was corrected.", match)


def _won_in_the_ring(history: History) -> list[Reign]:
    return [reign for reign in history.lineage.reigns if isinstance(reign.began, Contest)]


def _keys_start(belt: Belt) -> str:
    return f"belt {belt.pk} won "


def _key(belt: Belt, reign: Reign) -> str:
    return f"{_keys_start(belt)}in match {reign.began.id} by {sorted(reign.holders)}"


def _tell_of_win(history: History, reign: Reign) -> None:
    match = history.matches[reign.began.id]
    names = join_names([one.name for one in history.named(reign.holders)])
    subject = f"{reign.team or names} won {history.belt.the_name}"
    assert isinstance(reign.began, Contest)
    body = f"{match}, at {match.show}, by {match.won_by(reign.began.by)}."
    _tell(reign.holders, subject, body, match, _key(history.belt, reign))


def _tell(side: Side, subject: str, body: str, match: Match, key: str = "") -> None:
    handlers = Handler.objects.filter(wrestlers__in=side)
    link, about = match.get_absolute_url(), show_of(match).key
    notify(handlers, subject, body=body, link=link, key=key, spoils=True, about=about, lasts=True)


def _take_back_wins(history: History) -> bool:
    """Replace each notice of a win that no longer stands, and say whether there were any."""
    belt = history.belt
    standing = {_key(belt, reign) for reign in _won_in_the_ring(history)}
    told = Notice.objects.filter(key__startswith=_keys_start(belt)).select_related("recipient")
    untrue = [notice for notice in told if notice.key not in standing]
    for notice in untrue:
        notice.delete()
        notify(
            [notice.recipient],
            f"After a correction, a win of {belt.the_name} no longer stands",
            body=notice.body,
            link=belt.get_absolute_url(),
            spoils=True,
            about=notice.about,
            lasts=True,
        )
    return bool(untrue)
