"""Starting a piece, saving its draft and handing it in."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone

from legion.core.actions import action, private_action
from legion.core.cache import renew_edition
from legion.core.log import record, record_about
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_text
from legion.core.throttle import RateLimit
from matches.results.models import Outcome
from matches.shows.billing import cards_for
from matches.shows.log import has_stake
from matches.shows.models import Match, Show
from matches.stories.models import MatchPromo, Piece, Revision, Submission
from matches.stories.models.pieces import MAX_PIECE_LENGTH, MAX_TITLE_LENGTH
from matches.stories.newcomers import join_the_queue
from matches.stories.promos.rules import join_the_build_up
from matches.stories.recaps import as_a_draft
from matches.stories.revisions import keep_revision, set_aside, stop_folding
from matches.stories.search import copy_for_search
from matches.stories.signals import piece_changed
from matches.stories.telling import tell_cast, tell_of_correction, tell_readers
from roster.accounts.models import Handler
from roster.permissions import has_interest, require_staff
from roster.teams.actions import require_open
from roster.wrestlers.models import Wrestler

MOST_WRITERS = 12
MOST_CHARACTERS = 100
MOST_PAGES = 12
NEW_PIECES = RateLimit("new pieces", 20, 60)
NEW_PIECES_BY_STAFF = RateLimit("new pieces", 200, 60)
_NO_DETAILS = "A page is the league's own, so it has no show, characters or byline."


class MaySpoil(Refusal):
    """The piece would go out at once, from somebody who knows a result that is under embargo."""


def require_editor(actor: Handler, piece: Piece) -> None:
    if not (actor.is_active and Piece.objects.editable_by(actor).filter(pk=piece.pk).exists()):
        raise NotAllowed("Only the writers of this piece can do that.")


def is_writer(handler: Handler, piece: Piece) -> bool:
    return Piece.objects.written_by(handler).filter(pk=piece.pk).exists()


def knows_a_secret(handler: Handler) -> bool:
    return Outcome.objects.visible_to(handler).filter(published_at=None, match__show__gt=0).exists()


def log_for_authors(
    actor: Handler, piece: Piece, summary: str, authors: Iterable[Handler], *, reason: str = ""
) -> None:
    """`summary` leads up to an author's name. It leaves out the title, which may be a spoiler."""
    stake = has_interest(actor, piece.characters.all()) or is_writer(actor, piece)
    stake = stake or (piece.match is not None and has_stake(actor, piece.match))
    held_for = piece.show.key if piece.show and not piece.show.is_published else ""
    for author in authors:
        record_about(actor, summary, author, reason=reason, own_interest=stake, held_for=held_for)


def described(piece: Piece) -> str:
    if piece.match:
        return f"the story of {piece.match}"
    return "news" if piece.kind == Piece.Kind.NEWS else f"a {piece.get_kind_display().lower()}"


@action
def start_piece(
    *,
    actor: Handler,
    kind: str = Piece.Kind.STORY,
    match: Match | None = None,
    show: Show | None = None,
    title: str = "",
    characters: Sequence[Wrestler] = (),
    co_writers: Sequence[Handler] = (),
    on_behalf_of: Handler | None = None,
    form_token: str = "",
) -> Piece:
    """A story needs only its `match`, and is the one already begun if there is one."""
    if not actor.is_active:
        raise NotAllowed("This account is closed.")
    if match:
        return _story_of(actor, match)
    if kind not in (Piece.Kind.PROMO, Piece.Kind.SCENE, *Piece.BY_STAFF):
        message = "Choose a promo, a scene, news or a page. A story needs a match."
        raise Refusal(message, field="kind")
    if kind in Piece.BY_STAFF or on_behalf_of:
        require_staff(actor)
    if form_token and (
        begun := Piece.objects.filter(started_by=actor, form_token=form_token).first()
    ):
        return begun
    (NEW_PIECES_BY_STAFF if actor.is_staff else NEW_PIECES).spend(str(actor.pk))
    piece = Piece.objects.create(
        kind=kind, started_by=actor, draft_title=_checked_title(title), form_token=form_token
    )
    if piece.is_page:
        if show or characters or co_writers or on_behalf_of:
            raise Refusal(_NO_DETAILS, field="kind")
        _put_last_in_menu(piece)
        return piece
    _require_open_accounts([on_behalf_of or actor], "on_behalf_of")
    piece.authors.add(on_behalf_of or actor)
    authors = [on_behalf_of or actor, *co_writers]
    set_details(actor=actor, piece=piece, show=show, characters=characters, authors=authors)
    return piece


def _put_last_in_menu(page: Piece) -> None:
    taken = Piece.objects.pages().exclude(pk=page.pk).values_list("position", flat=True)
    if len(taken) >= MOST_PAGES:
        raise Refusal(f"A league can have {MOST_PAGES} pages. Delete one first.")
    page.position = max(taken, default=0) + 1
    page.save(update_fields=["position"])


def _story_of(actor: Handler, match: Match) -> Piece:
    writers = list(match.writers.all())
    if actor not in writers and not actor.is_staff:
        raise NotAllowed("Only the writers of this match can write its story.")
    if match.show is None or match.show.state == Show.State.DRAFT:
        raise Refusal("Only a match on an announced card can have a story.")
    fields = {"kind": Piece.Kind.STORY, "show": match.show, "started_by": actor}
    piece, is_new = Piece.objects.get_or_create(match=match, defaults=fields)
    if is_new:
        piece.authors.set(writers or [actor])
        piece.characters.set(Wrestler.objects.filter(appearances__match=match))
    return piece


@action
def set_details(
    *,
    actor: Handler,
    piece: Piece,
    show: Show | None,
    characters: Sequence[Wrestler],
    authors: Sequence[Handler],
) -> None:
    """Where a segment goes, who is in it and who writes it."""
    require_editor(actor, piece)
    if piece.match:
        raise Refusal("A story takes its show, characters and writers from its match.")
    if piece.is_page:
        raise Refusal(_NO_DETAILS)
    if len(characters) > MOST_CHARACTERS:
        raise Refusal(f"A piece can have {MOST_CHARACTERS} characters in it.", field="characters")
    _set_authors(actor, piece, set(authors))
    if show != piece.show:
        _move(actor, piece, show)
    piece.characters.set(characters)
    piece.cast_is_told = False
    piece.save()
    tell_cast(piece)
    if piece.is_public:
        piece_changed.send(piece)


def _move(actor: Handler, piece: Piece, show: Show | None) -> None:
    if piece.handed_in_at or Submission.objects.filter(piece=piece).exists():
        raise Refusal("It has been handed in. Take it back before moving it.", field="show")
    if show and piece.kind == Piece.Kind.NEWS:
        raise Refusal("News is posted between shows, not on one.", field="show")
    if show and show.is_published and not actor.is_staff:
        raise Refusal(f"{show} is out already. Choose a coming show.", field="show")
    if show:
        require_open(show.season)
    piece.show, piece.before, piece.position = show, None, 0
    MatchPromo.objects.filter(piece=piece).delete()


def _require_open_accounts(writers: Iterable[Handler], field: str) -> None:
    if any(not writer.is_active for writer in writers):
        raise Refusal("A closed account can't write a piece.", field=field)


def require_may_share(actor: Handler, field: str) -> None:
    """A co-writer is told, and reads the draft."""
    if actor.writing_hidden or not actor.is_trusted:
        when = "show your writing again" if actor.writing_hidden else "approve your first post"
        raise Refusal(f"You can add co-writers once staff {when}.", field=field)


def _set_authors(actor: Handler, piece: Piece, authors: set[Handler]) -> None:
    before = set(piece.authors.all())
    if not 1 <= len(authors) <= MOST_WRITERS:
        raise Refusal(f"A piece has from 1 to {MOST_WRITERS} writers.", field="authors")
    _require_open_accounts(authors - before, "authors")
    if authors - before - {actor}:
        require_may_share(actor, "authors")
    if before - authors - {actor} and actor != piece.started_by and not actor.is_staff:
        raise Refusal("Only whoever started it can take another writer off.", field="authors")
    if (
        piece.handed_in_at
        and (actor not in before or before - authors - {actor})
        and actor.is_staff
    ):
        log_for_authors(actor, piece, f"put on the byline of {described(piece)}:", authors - before)
        log_for_authors(
            actor, piece, f"took off the byline of {described(piece)}:", before - authors
        )
    piece.authors.set(authors)
    link = piece.get_absolute_url()
    notify(authors - before - {actor}, f"You are a co-writer of {described(piece)}", link=link)
    notify(before - authors - {actor}, f"You are no longer a writer of {described(piece)}")


def _checked_title(title: str) -> str:
    return checked_text(" ".join(title.split()), "The title", limit=MAX_TITLE_LENGTH, field="title")


def checked_words(title: str, text: str) -> tuple[str, str]:
    """As they would be stored."""
    return _checked_title(title), checked_text(
        text, "The piece", limit=MAX_PIECE_LENGTH, field="text"
    )


@private_action
def save_draft(
    *,
    actor: Handler,
    piece: Piece,
    version: int,
    text: str,
    title: str = "",
    kind: Revision.Kind = Revision.Kind.SAVE,
) -> Revision | None:
    """Save over the `version` that the writer started from.

    If the draft has moved on since, it is left alone, and the revision that keeps this text is
    returned. A refusal would roll that back.
    """
    require_editor(actor, piece)
    title, text = checked_words(title, text)
    if (title, text) == (piece.draft_title, piece.draft):
        if kind == Revision.Kind.SAVE:
            stop_folding(piece, actor, kind)
        return None
    if version != piece.version:
        return set_aside(piece, actor, title, text)
    was_edited = piece.has_later_edits
    piece.draft_title, piece.draft, piece.version = title, text, version + 1
    piece.save(update_fields=["draft_title", "draft", "version"])
    keep_revision(piece, actor, kind)
    if piece.has_later_edits != was_edited and not piece.goes_out_at_once:
        renew_edition()  # Staff are warned of such edits wherever they can publish the show.
    return None


@action
def restore_revision(*, actor: Handler, revision: Revision, version: int) -> None:
    piece = revision.piece
    require_editor(actor, piece)
    title, text = revision.title, revision.text
    if (title, text) != (piece.draft_title, piece.draft):
        _require_seen(piece, version)
    kind = Revision.Kind.RESTORE
    save_draft(actor=actor, piece=piece, version=version, title=title, text=text, kind=kind)


def _require_seen(piece: Piece, version: int) -> None:
    if version != piece.version:
        raise Refusal("The draft has changed since you read it. Look it over again.")


@action
def hand_in(
    *, actor: Handler, piece: Piece, version: int | None = None, is_warned: bool = True
) -> None:
    """Copy the draft to what readers get. With `version`, only if the draft is still that one.

    A newcomer's waits for staff instead.
    Unless the writer `is_warned` about spoilers, it raises `MaySpoil` where there could be one.
    """
    require_editor(actor, piece)
    _require_seen(piece, piece.version if version is None else version)
    _require_ready(actor, piece)
    live = Outcome.objects.live().filter(match=piece.match) if piece.match else None
    outcome = live.values_list("number", flat=True).first() if live is not None else None
    is_ready = Piece.objects.ready().filter(pk=piece.pk).exists()
    if is_ready and not piece.has_later_edits and piece.told_outcome == outcome:
        Submission.objects.filter(piece=piece).delete()
        return
    join_the_build_up(piece)
    if piece.goes_out_at_once and not is_warned and knows_a_secret(actor):
        raise MaySpoil("This goes out at once, and you know a result that is under embargo.")
    words = Submission(piece=piece, author=actor, show=piece.show, match=piece.match)
    words.title, words.text, words.told_outcome = piece.draft_title, piece.draft, outcome
    if actor.is_trusted:
        _give_to_readers(piece, words)
    elif not _queue(words):
        return
    if not stop_folding(piece, actor, Revision.Kind.HAND_IN):
        keep_revision(piece, actor, Revision.Kind.HAND_IN)


def _queue(words: Submission) -> bool:
    """False if these very words are waiting already."""
    earlier = Submission.objects.filter(piece=words.piece)
    if earlier.filter(title=words.title, text=words.text, told_outcome=words.told_outcome).exists():
        return False
    earlier.delete()
    join_the_queue("pieces", waiting=words.author.submissions.count())
    words.save()
    return True


def pass_submission(submission: Submission) -> None:
    """A step. The words of somebody who has stopped being a writer of the piece are dropped."""
    if is_writer(submission.author, submission.piece):
        _give_to_readers(submission.piece, submission)
    else:
        submission.delete()


def _give_to_readers(piece: Piece, words: Submission) -> None:
    actor = words.author
    if piece.match:
        _follow_match(piece, piece.match)
    authors = list(piece.authors.all())
    was_in = piece.handed_in_at is not None or piece.was_public
    is_retouched = was_in and _is_mostly(piece.body, words.text)
    if piece.is_page:
        did = "edited" if was_in else "posted"
        record(actor, f"{did} a page", link=piece.get_absolute_url())
    elif actor in authors or not is_retouched:
        piece.posted_by_staff = actor not in authors
    piece.title, piece.body, piece.updated_at = words.title, words.text, timezone.now()
    piece.handed_in_at, piece.handed_in_by = piece.handed_in_at or piece.updated_at, actor
    piece.told_outcome, piece.correction_is_told = words.told_outcome, False
    piece.save()
    Submission.objects.filter(piece=piece).delete()
    if actor not in authors:
        did = f"{'edited' if is_retouched else 'posted'} {described(piece)}"
        log_for_authors(actor, piece, f"{did} in the name of", authors)
        notify(authors, f"Staff have {did} in your name", link=piece.get_absolute_url())
    tell_readers(piece, is_new=not was_in)
    piece_changed.send(piece)
    if piece.match:  # It may have waited for approval while the result changed.
        tell_of_correction(piece.match)
    # Rendering can take seconds, so it waits until the next action is free to take its turn.
    transaction.on_commit(lambda: copy_for_search(piece), robust=True)


def _is_mostly(old: str, new: str) -> bool:
    """Whether at least half the words of the new text were in the old."""
    words = Counter(new.split())
    return 2 * (words & Counter(old.split())).total() >= words.total()


def _require_ready(actor: Handler, piece: Piece) -> None:
    if piece.kind in Piece.BY_STAFF:
        require_staff(actor)
    if piece.taken_down_for:
        raise Refusal("Staff took this down. It can go up again once they allow it.")
    if not piece.draft:
        raise Refusal("There is nothing to hand in yet.", field="text")
    if not piece.draft_title and not piece.match:
        raise Refusal("Give it a title before handing it in.", field="title")
    # Or the dice's words would lose their label, and could win the weekly award.
    if piece.match and piece.draft.split() == as_a_draft(*cards_for([piece.match], actor)).split():
        raise Refusal("This is the recap, unchanged. Make it your own first.", field="text")


def _follow_match(piece: Piece, match: Match) -> None:
    """The line-up and the writers may have changed. Whoever wrote what is out keeps the credit."""
    piece.characters.set(Wrestler.objects.filter(appearances__match=match))
    if writers := list(match.writers.all()):
        credited = piece.authors.filter(revisions__piece=piece, writing_hidden=False)
        piece.authors.set({*writers, *(credited if piece.handed_in_at else [])})
