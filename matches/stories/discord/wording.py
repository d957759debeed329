"""What each kind of post says. It is made of nothing that a visitor can't read."""

from legion.core.models import League
from legion.core.signals import Need
from matches.results.models import Outcome, Score
from matches.shows.house_rules import terms_of
from matches.shows.models import Entrant, Match, Show, with_line_ups
from matches.stories.discord.messages import (
    Message,
    Paragraph,
    escape,
    plain,
    spoiler,
    username,
    with_embeds,
    with_pings,
)
from matches.stories.discord.whole_show import parts_for_discord
from matches.stories.exports.addresses import Site
from matches.stories.models.discord import Channel, Post
from matches.stories.models.pieces import Piece, PieceQuerySet
from matches.stories.promos.rules import promo_of
from matches.stories.prose import excerpt
from matches.stories.reminders import Deadline, deadlines_near
from matches.stories.signals import public_copy
from matches.titles.histories import title_matches

_VERDICTS = {"won": "WINS", "lost": "LOST", "drawn": "DREW", "no-contest": "N.C.", "void": "Voided"}
_VERDICT_WIDTH = max(map(len, _VERDICTS.values()))
_FINISH_WIDTH = max(map(len, Outcome.By.values))
EXCERPT_LENGTH = 400
_HARMLESS = str.maketrans("`|\\", "'//")


def messages_for(post: Post) -> list[Message]:
    """Empty if the post has been overtaken: the deadline has moved, say."""
    show = post.show
    if post.piece_id:
        # One that was taken back and handed in again has a newer post.
        current = standalone_pieces().filter(pk=post.piece_id, handed_in_at__lte=post.created_at)
        return [_piece(piece) for piece in current.defer("draft")]
    if post.kind == Post.Kind.OLD_CARD:
        return []
    if show is None:
        name, what = escape(League.current().name), Channel(post.channel).label
        return [plain(f"A test from {name}. {what} will appear here.")]
    if post.kind == Post.Kind.SHOW:
        return _whole(show) if show.is_published else []
    if post.kind == Post.Kind.RESULTS:
        return _results(show) if show.is_published else []
    if post.kind == Post.Kind.CARD and show.called_off_at:
        return [plain(_lines(f"**{escape(str(show))}** has been called off.", _link(show)))]
    if post.kind == Post.Kind.CARD:
        return _card(show) if show.state in (Show.State.ANNOUNCED, Show.State.LOCKED) else []
    deadline = next((near for near in deadlines_near() if near.key == post.key), None)
    return _reminder(deadline, post.pinged) if deadline else []


def standalone_pieces() -> PieceQuerySet:
    """Those that get a post of their own. What is written for a show goes with the whole show."""
    return Piece.objects.published().filter(show=None, kind__in=(Piece.Kind.PROMO, Piece.Kind.NEWS))


def for_staff(need: Need, link: str) -> Message:
    return plain(_lines(need.value, _bracketed(link)))


def _piece(piece: Piece) -> Message:
    title = f"**{escape(str(piece))}**"
    opening = escape(excerpt(piece.body, EXCERPT_LENGTH))
    message = plain(_lines(title, opening, _bracketed(piece.get_absolute_url())))
    if piece.kind != Piece.Kind.PROMO:
        return message
    # The cast has those who are spoken of, too. Nobody speaks as another handler's wrestler.
    own = piece.characters.filter(handler__in=piece.authors.all())
    speaker = promo.speaker if (promo := promo_of(piece)) else own.first()
    if speaker is None:
        return message
    face = League.current().link_to(speaker.face_url)
    sender = {"username": username(speaker.name), "avatar_url": face}
    return message | {field: value for field, value in sender.items() if value}


def _whole(show: Show) -> list[Message]:
    league = League.current()
    site = Site(league, league.address)
    return [plain(part) for part in parts_for_discord(site, public_copy.ask(site, show))]


def _card(show: Show) -> list[Message]:
    times = {"Sheets lock": show.sheet_deadline, "Writing is due": show.writing_deadline}
    lines = [f"{what} <t:{at.timestamp():.0f}:F>." for what, at in times.items() if at]
    matches = _matches(show)
    terms, belts = terms_of(matches), title_matches(matches)
    if rules := dict.fromkeys(rule.label for one in terms.values() for rule in one.rules):
        lines.append(f"House rules: {escape(' · '.join(rules))}.")
    content = _lines(
        f"The card for **{escape(str(show))}** is up.", *_bill(show), *lines, _link(show)
    )
    paragraphs = []
    for match in matches:
        stakes = [f"For {one.belt.the_name}" for one in belts.get(match.pk, ()) if one.counts]
        billing = [*stakes, *(terms[match.pk].particulars if match.pk in terms else ())]
        paragraph = [_heading(match), *(f" · {escape(part)}" for part in billing)]
        for number, side in enumerate(match.sides()):
            paragraph += _names(side, "\nvs. " if number else "\n")
        paragraphs.append(paragraph)
    return with_embeds(content, "The card", paragraphs)


def _bill(show: Show) -> list[str]:
    return [escape(show.when_and_where), escape(show.blurb)]


def _results(show: Show) -> list[Message]:
    """Every side gets a bar of one width, in the card's order, so the shape tells nothing."""
    standing = Score.objects.published().filter(outcome__match__show=show)
    verdicts = dict(standing.values_list("entrant", "verdict"))
    finishes = dict(standing.values_list("outcome__match", "outcome__by"))
    voids = Outcome.objects.filter(match__show=show, voided_at__isnull=False)
    voided = set(voids.values_list("match", flat=True)) - set(finishes)
    paragraphs = []
    for match in _matches(show):
        paragraph, otherwise = [_heading(match)], "void" if match.pk in voided else "no-contest"
        for side in match.sides():
            verdict = next((verdicts[one.pk] for one in side if one.pk in verdicts), otherwise)
            paragraph += _names(side, f"\n{spoiler(_VERDICTS[verdict], _VERDICT_WIDTH)} ")
        by = finishes.get(match.pk, "no result")
        # A backtick or a bar would end the spoiler early.
        finish = match.worded_finish(by).translate(_HARMLESS) or by.replace("-", " ")
        width = max(_FINISH_WIDTH, len(match.finish))
        paragraphs.append([*paragraph, f"\nFinish: {spoiler(finish, width)}"])
    content = _lines(f"The show is out: **{escape(str(show))}**", _link(show))
    return with_embeds(content, "Results", paragraphs)


def _reminder(deadline: Deadline, handler_ids: list[int]) -> list[Message]:
    """Discord shows a <t:…> time in each reader's own zone."""
    name, at = escape(str(deadline.show)), f"{deadline.at.timestamp():.0f}"
    text = f"The {deadline.kind} deadline of **{name}** is <t:{at}:F> (<t:{at}:R>)."
    people = deadline.people().filter(pk__in=handler_ids).exclude(discord_id="")
    users = people.values_list("discord_id", flat=True)
    return with_pings(_lines(text, _link(deadline.show)), users)


def _matches(show: Show) -> list[Match]:
    return list(show.matches.defer("bout").prefetch_related(with_line_ups()))


def _heading(match: Match) -> str:
    labels = (escape(label) for label in (match.cup_tie, match.stipulation) if label)
    return " · ".join([f"**{escape(match.get_type_display())}**", *labels])


def _names(side: list[Entrant], opening: str) -> Paragraph:
    first, *partners = (escape(entrant.name) for entrant in side)
    if team := side[0].billed_as:
        opening += f"{escape(team)}: "
    return [opening + first, *(f" & {name}" for name in partners)]


def _link(show: Show) -> str:
    return _bracketed(show.get_absolute_url())


def _bracketed(path: str) -> str:
    address = League.current().link_to(path)
    # The brackets stop Discord from adding a preview.
    return address and f"<{address}>"


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
