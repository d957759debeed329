"""What a download leaves out. Every model must be named here, in `SEALED` or in `SAFE`.

The rule: a download tells the commissioner nothing that the site wouldn't, and opens no account
but their own. `download.py` applies this list.
"""

from __future__ import annotations

import re
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import F, Q, QuerySet

from league.entries.models import WrittenEntry
from legion.core.backup_policy import AS_THE_SITE_SHOWS, LEFT_OUT, Mask, Policy, where
from matches.results.models import Outcome, without_secret_corner
from matches.stories.models.comments import Comment
from matches.stories.models.feuds import Feud
from matches.stories.models.pieces import Piece
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def _visible(rows: Any, viewer: Handler) -> QuerySet[Any]:
    visible: QuerySet[Any] = rows.visible_to(viewer)
    return visible


def _public_order(strategy: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each move once, as the wrestler's page shows them. That is a legal list."""
    moves = sorted({(move["level"], move["name"]) for move in strategy})
    return [{"name": name, "level": level} for level, name in moves]


def _public_sheet(sheet: dict[str, Any]) -> dict[str, Any]:
    return {**without_secret_corner(sheet), "strategy": _public_order(sheet["strategy"])}


def _public_bout(bout: dict[str, Any]) -> dict[str, Any]:
    return {**bout, "sides": [list(map(_public_sheet, side)) for side in bout["sides"]]}


def _visible_or_in_print(uploads: QuerySet[Any], viewer: Handler) -> QuerySet[Any]:
    """While an entry is sealed its writer's pictures aren't listed, but old stories need theirs."""
    hidden = uploads.exclude(pk__in=_visible(uploads, viewer))
    keys = set(hidden.values_list("key", flat=True))
    public_writing = (
        Piece.objects.published().values_list("body"),
        WrittenEntry.objects.filter(show__published_at__isnull=False).values_list("text"),
        Wrestler.objects.values_list(*Wrestler.BIO_FIELDS),
        Feud.objects.values_list("synopsis"),
        Comment.objects.values_list("text"),
    )
    for writing in public_writing if keys else ():
        for texts in writing.iterator(25):
            keys.difference_update(re.findall("[0-9a-f]{32}", " ".join(texts)))
    return uploads.exclude(key__in=keys)


# Publishing a roll reveals its secret and lists, so one that is waiting can't be kept without them.
ROLLED_IN_SECRET = Outcome.objects.filter(kind=Outcome.Kind.ROLL, published_at=None).values("match")
_ROLLED_IN_PUBLIC = Outcome.objects.published().rolls().values("match")
_to_roll_again = where(Q(match__in=ROLLED_IN_SECRET))
_unrevealed_entrants = where(~Q(match__in=_ROLLED_IN_PUBLIC, removed_by=""))

SEALED: dict[str, Policy] = {
    # Ways in
    "roster.ApiToken": LEFT_OUT,
    "roster.ConfirmationMail": LEFT_OUT,
    "roster.Handler": Policy(
        masks={"password": Mask(UNUSABLE_PASSWORD_PREFIX, lambda rows, me: rows.exclude(pk=me.pk))}
    ),
    "roster.Invitation": LEFT_OUT,
    "roster.ResetMail": LEFT_OUT,
    "sessions.Session": LEFT_OUT,
    "stories.Webhook": LEFT_OUT,
    # Dice and strategy lists
    "matches.AdvanceList": AS_THE_SITE_SHOWS,
    "matches.Entrant": Policy(
        masks={
            "sheet": Mask(_public_sheet, _unrevealed_entrants),
            "word": Mask("", _unrevealed_entrants),
            "removed_by": Mask("", _to_roll_again),
        }
    ),
    "matches.Match": Policy(
        masks={"bout": Mask(_public_bout, where(~Q(show=None) & ~Q(pk__in=_ROLLED_IN_PUBLIC)))}
    ),
    "matches.Outcome": Policy(keep=where(~Q(match__in=ROLLED_IN_SECRET))),
    "matches.Seal": Policy(keep=where(Q(outcome__published_at__isnull=False))),
    "roster.Application": Policy(
        keep=lambda rows, me: _visible(rows, me).filter(Q(as_sent__isnull=True) | Q(handler=me)),
        masks={
            "strategy": Mask(_public_order),
            "strategy_text": Mask(""),
            "as_sent": Mask(lambda sent: _public_sheet(sent) | {"strategy_text": ""}),
        },
    ),
    "roster.Wrestler": Policy(
        masks={
            "strategy": Mask(_public_order),
            "stored_preferences": Mask({}),
            "stored_orders": Mask({}),
            "list_saved_at": Mask(None),
        }
    ),
    # People's own affairs
    "core.Attempt": LEFT_OUT,
    "core.Notice": AS_THE_SITE_SHOWS,
    "lab.Charge": LEFT_OUT,
    "lab.Run": LEFT_OUT,
    "league.Ballot": LEFT_OUT,
    "league.Prediction": AS_THE_SITE_SHOWS,
    "league.Bid": AS_THE_SITE_SHOWS,
    "league.RankedList": AS_THE_SITE_SHOWS,
    "league.Trade": AS_THE_SITE_SHOWS,
    "league.WrittenEntry": AS_THE_SITE_SHOWS,
    "league.EntryRevision": Policy(
        keep=lambda rows, me: rows.filter(Q(author=me) | Q(text=F("entry__text")))
    ),
    # No outcome has the number 0, so a story of a roll that is left out counts as overtaken.
    "stories.Piece": Policy(keep=_visible, masks={"told_outcome": Mask(0, _to_roll_again)}),
    "stories.SearchCopy": LEFT_OUT,
    "stories.Upload": Policy(keep=_visible_or_in_print, file=lambda upload: upload.path),
}

# Their rows go in whole, unless they belong to a row that is left out.
SAFE = {
    "auth.Group",
    "auth.Permission",
    "contenttypes.ContentType",
    "core.League",
    "core.LogEntry",
    "lab.CupForecast",
    "lab.Expectation",
    "lab.Interest",
    "lab.MatchOdds",
    "lab.Step",
    "league.Absence",
    "league.AwardDecision",
    "league.BidRound",
    "league.Challenge",
    "league.ClosingSheet",
    "league.Draft",
    "league.EarlyEnd",
    "league.Knockout",
    "league.KnockoutEntrant",
    "league.Pair",
    "league.Place",
    "league.ProposedCard",
    "league.RankedChoice",
    "league.RecordsTold",
    "league.ReturnAnswer",
    "league.TieMatch",
    "league.Walkover",
    "league.Vote",
    "league.VoteTotal",
    "matches.Belt",
    "matches.BeltDecision",
    "matches.CheckIn",
    "matches.EntryClosing",
    "matches.Score",
    "matches.Show",
    "matches.Stake",
    "ops.DemoMark",
    "roster.LedgerEntry",
    "roster.Membership",
    "roster.Season",
    "roster.Team",
    "stories.Comment",
    "stories.Feud",
    "stories.Post",
    "stories.Revision",
    "stories.Submission",
}
