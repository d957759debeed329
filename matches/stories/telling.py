"""Telling people when a piece comes out, and when a correction overtakes a story."""

from django.db.models import QuerySet

from legion.core.models import Notice
from legion.core.notices import notify, sum_up_again
from matches.shows.card import show_of
from matches.shows.models import Match, Show
from matches.stories.following import followers_of
from matches.stories.mentions import MOST_MENTIONED, mentioned_in
from matches.stories.models import MatchPromo, Piece
from matches.stories.models.pieces import PieceQuerySet
from matches.stories.promos.rules import MOST_ADDRESSED, opponents_of, promo_of
from roster.accounts.models import Handler, News


def tell_readers(piece: Piece, *, is_new: bool) -> None:
    """A step, whenever readers may have got its words. An edit tells only those newly named."""
    if not Piece.objects.published().contains(piece):
        return
    _tell_mentioned(piece)
    tell_cast(piece)
    if is_new and piece.kind == Piece.Kind.NEWS:
        for how in (News.ON_SITE, News.BY_MAIL):
            readers = Handler.objects.filter(hears_news=how)
            _tell_once(readers, piece, f"News: {piece}", mails=how == News.BY_MAIL)
    if is_new and not _came_with_its_show(piece):
        tell_followers(piece, followers_of(piece))


def tell_followers(piece: Piece, followers: QuerySet[Handler]) -> None:
    what = f"the story of {piece.match}" if piece.match else f"“{piece}”"
    _tell_once(followers, piece, f"New from those you follow: {what}")


def _came_with_its_show(piece: Piece) -> bool:
    """Then its followers hear of it in the show's summary."""
    out_at = piece.show and piece.show.published_at
    return bool(out_at and piece.handed_in_at and piece.handed_in_at <= out_at)


def _mention_key(piece: Piece) -> str:
    return f"mention in piece {piece.pk}"


def _tell_mentioned(piece: Piece) -> None:
    if not (named := mentioned_in(f"{piece.title}\n{piece.body}")):
        return
    key = _mention_key(piece)
    told = set(Notice.objects.filter(key=key).values_list("recipient", flat=True))
    passed_over = {*told, piece.handed_in_by_id, *piece.authors.values_list("pk", flat=True)}
    fresh = [one for one in named if one.pk not in passed_over][: MOST_MENTIONED - len(told)]
    notify(fresh, f"You are mentioned in “{piece}”", link=piece.get_absolute_url(), key=key)


def _tell_once(
    handlers: QuerySet[Handler], piece: Piece, subject: str, *, key: str = "", mails: bool = True
) -> None:
    """However many reasons somebody has to hear of a piece."""
    link, keys = piece.get_absolute_url(), [_mention_key(piece)]
    show = piece.show
    if promo := promo_of(piece):
        show, keys = promo.match.show, [*keys, _crowd_key(promo)]
    told = Notice.objects.filter(link=link, key__in=keys).values("recipient")
    notify(
        handlers.exclude(pieces=piece).exclude(pk__in=told),
        subject,
        link=link,
        key=key or f"cast of piece {piece.pk}",
        mails=mails,
        about=show.key if show else "",
        lasts=not promo,  # The summary counts a match's promos.
    )


def _crowd_key(promo: MatchPromo) -> str:
    return f"promos for match {promo.match_id}"


def tell_cast(piece: Piece) -> None:
    """A step. Each handler hears once, and not before the piece is public."""
    if not _newly_public().contains(piece):
        return
    if promo := promo_of(piece):
        _tell_opponents(promo)
        sum_up_again(show_of(promo.match).key)
    handlers = Handler.objects.filter(wrestlers__pieces=piece)
    _tell_once(handlers, piece, f"A character of yours is in “{piece}”")
    piece.cast_is_told = True
    piece.save(update_fields=["cast_is_told"])


def _tell_opponents(promo: MatchPromo) -> None:
    """In place of the cast's notice. A crowd hears only of the match's first promo."""
    piece, opponents = promo.piece, opponents_of(promo)
    is_crowd = opponents.count() > MOST_ADDRESSED
    _tell_once(
        Handler.objects.filter(wrestlers__in=opponents),
        piece,
        f"{promo.speaker} has cut a promo for {promo.match}: “{piece}”",
        key=_crowd_key(promo) if is_crowd else "",
    )


def _newly_public() -> PieceQuerySet:
    return Piece.objects.published().filter(match=None, cast_is_told=False)


def tell_of_pieces(by: Show | Handler) -> None:
    """A step, for when pieces have come out with their show or their writer."""
    if isinstance(by, Show):
        for piece in by.pieces.published().defer("draft"):
            tell_readers(piece, is_new=False)
    for piece in _newly_public().defer("draft"):
        tell_readers(piece, is_new=True)


def tell_of_correction(match: Match) -> None:
    """A step. Only the match's writers hear, who may know its result under embargo."""
    overturned = match.outcomes.filter(voided_at__isnull=False).values("number")
    stories = Piece.objects.filter(match=match, handed_in_at__isnull=False)
    overtaken = stories.filter(told_outcome__in=overturned, correction_is_told=False)
    for story in overtaken.defer("body", "draft"):
        notify(
            match.writers.all(),
            f"The result of {match} has been corrected",
            body="Your story was handed in before that. Look it over, and hand it in again.",
            link=story.get_absolute_url(),
        )
        story.correction_is_told = True
        story.save(update_fields=["correction_is_told"])
