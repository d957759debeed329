"""Following a wrestler or a feud, and who follows what."""

from collections import defaultdict
from typing import Any

from django.db.models import Q, QuerySet

from legion.core.actions import action
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.models import Show
from matches.stories.models import Feud, Follow, Piece
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

MOST_FOLLOWED = 100


def followable(kind: str) -> QuerySet[Any]:
    return Feud.objects.public() if kind == "feud" else Wrestler.objects.all()


@action
def set_following(*, actor: Handler, subject: Wrestler | Feud, is_following: bool) -> None:
    if not actor.is_active:
        raise NotAllowed("This account is closed.")
    theirs = Follow.objects.filter(handler=actor)
    if not is_following:
        theirs.of(subject).delete()
    elif not theirs.of(subject).exists():
        if theirs.in_force().count() >= MOST_FOLLOWED:
            raise Refusal(f"You can follow {MOST_FOLLOWED} wrestlers and feuds. Drop one first.")
        theirs.create(
            handler=actor, **{"feud" if isinstance(subject, Feud) else "wrestler": subject}
        )


def followers_of(piece: Piece) -> QuerySet[Handler]:
    """A story belongs to the feuds of its match."""
    in_feud = Q(feud__matches=piece.match_id) if piece.match_id else Q(feud__pieces=piece)
    follows = Follow.objects.in_force().filter(in_feud | Q(wrestler__pieces=piece))
    return Handler.objects.filter(pk__in=follows.values("handler"))


def followed_matches(show: Show) -> dict[int, set[int]]:
    """Ids, by handler."""
    return _followed_on(show, "wrestler__appearances__match", "feud__matches")


def followed_pieces(show: Show) -> dict[int, set[int]]:
    """Ids, by handler. They may not be public yet."""
    return _followed_on(show, "wrestler__pieces", "feud__pieces")


def _followed_on(show: Show, *paths: str) -> dict[int, set[int]]:
    followed = defaultdict(set)
    for path in paths:
        follows = Follow.objects.in_force().filter(**{f"{path}__show": show})
        for handler, pk in follows.values_list("handler", path):
            followed[handler].add(pk)
    return followed
