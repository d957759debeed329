"""What a chat or a forum shows under a link to a page.

Each is looked up afresh, as nobody, so that what the page's own reader may know can't get in.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist
from django.urls import reverse
from django.utils.text import Truncator

from legion.core.cache import the_league
from legion.core.models import League
from legion.core.names import CUP
from legion.core.versions import version_of
from legion.engine.phrases import join_names
from matches.posters.billing import league_design
from matches.shows.models import Match, Show
from matches.stories import prose
from matches.stories.exports.unspoilt import (
    announced_matches,
    byline_of,
    described,
    may_spoil,
    title_of,
)
from matches.stories.models import Feud, Piece
from matches.titles.models import Belt
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

DESCRIPTION_LENGTH = 200
ABOUT_THE_LEAGUE = (
    "A wrestling league where the dice decide who wins, and handlers write the story."
)


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    portrait: str = ""
    poster: str = ""


@dataclass(frozen=True)
class PreviewPicture:
    path: str
    alt: str
    is_wide: bool = False


def picture_for(preview: Preview, league: League) -> PreviewPicture:
    """The logo comes before the banner, whose ends a chat may cut off."""
    if preview.poster:
        return PreviewPicture(preview.poster, f"A poster: {preview.title}", is_wide=True)
    if preview.portrait:
        return PreviewPicture(preview.portrait, "A portrait")
    if league.logo:
        return PreviewPicture(league.logo.url, f"The logo of {league}")
    if league.banner:
        return PreviewPicture(league.banner.url, f"The banner of {league}", is_wide=True)
    drawn = f"{reverse('league-preview')}?v={league_design(league).digest}"
    return PreviewPicture(drawn, league.name, is_wide=True)


def _poster(route: str, pk: int, show: Show, match: Match | None, upload: str = "") -> str:
    """Chats keep a picture by its address, so that follows the bill, its faces and its belts.

    The design's own digest would be exact, but would cost the page a whole card's queries.
    """
    facts: list[object] = [league_design(the_league()).digest, str(show), show.when_and_where]
    if upload:
        facts.append(upload)
    elif match:
        drawn = ("entrants__wrestler__portrait", "stakes__belt__name", "stakes__belt__picture")
        rows = Match.objects.filter(pk=match.pk).values_list(*drawn)
        facts += [str(match), match.stipulation, list(rows.order_by("entrants__pk", "stakes__pk"))]
    return f"{reverse(route, args=[pk])}?v={version_of(facts)}"


def _graphic(match: Match | None, show: Show | None) -> str:
    if not (match and show):
        return ""
    return _poster("match-graphic", match.pk, show, match)


def _sentences(*parts: object) -> str:
    text = " ".join(s if s[-1] in ".!?…" else f"{s}." for s in map(str, filter(None, parts)))
    return Truncator(" ".join(text.split())).chars(DESCRIPTION_LENGTH)


def _show(pk: int) -> Preview:
    show = Show.objects.select_related("season").get(pk=pk)
    main_event = announced_matches().filter(show=show).last()
    bill = f"Main event: {main_event}" if main_event else "The card is still to come"
    where = show.when_and_where or show.season
    description = _sentences(where, bill, show.is_published and "Out now", show.blurb)
    if show.state == Show.State.DRAFT:
        return Preview(str(show), description)
    poster = _poster("show-wide-poster", pk, show, main_event, str(show.poster))
    return Preview(str(show), description, poster=poster)


def _match(pk: int) -> Preview:
    match = announced_matches().select_related("show").get(pk=pk)
    where = match.show or "An exhibition"
    description = _sentences(where, match.get_type_display(), match.stipulation)
    return Preview(str(match), description, poster=_graphic(match, match.show))


def _piece(pk: int) -> Preview:
    piece = described(Piece.objects.published()).get(pk=pk)
    about = piece.show if may_spoil(piece) else prose.excerpt(piece.body, DESCRIPTION_LENGTH)
    characters = piece.characters.only("name", "portrait").order_by("pk")
    speaker = min(characters, key=lambda one: not one.portrait, default=None)
    portrait = speaker.face_url if speaker and not piece.match else ""
    description = _sentences(byline_of(piece), about)
    return Preview(title_of(piece), description, portrait, _graphic(piece.match, piece.show))


def _wrestler(pk: int) -> Preview:
    wrestler = Wrestler.objects.get(pk=pk)
    description = _sentences(
        wrestler.get_kind_display().capitalize()
        + (wrestler.hometown and f" from {wrestler.hometown}"),
        wrestler.style,
        wrestler.finisher and f"Finisher: {wrestler.finisher}",
    )
    return Preview(wrestler.name, description, wrestler.face_url)


def _team(pk: int) -> Preview:
    team = Team.objects.select_related("season").get(pk=pk)
    members = Membership.objects.current().filter(team=team).order_by("pk")
    names = list(members.values_list("wrestler__name", flat=True))
    return Preview(team.name, _sentences(f"A team in {team.season}", names and join_names(names)))


def _feud(pk: int) -> Preview:
    """Not its synopsis, which may say how its matches went."""
    feud = Feud.objects.public().get(pk=pk)
    names = list(feud.characters.values_list("name", flat=True))
    return Preview(feud.name, _sentences(f"A feud with {join_names(names)}" if names else "A feud"))


def _title(pk: int) -> Preview:
    """Not its holder, which is the result of its last match."""
    belt = Belt.objects.get(pk=pk)
    about = f"A {belt.get_size_display().lower()} title, and everyone who has held it."
    return Preview(belt.name, about)


_OF_ONE_THING: dict[str, Callable[[int], Preview]] = {
    "show": _show,
    "match": _match,
    "roll": _match,
    "piece": _piece,
    "wrestler": _wrestler,
    "team": _team,
    "feud": _feud,
    "title": _title,
}

_OF_A_SECTION = {
    "statistics": Preview("The wrestlers' table", "Points, records and streaks."),
    "shows": Preview("Shows", "The season's schedule: cards, deadlines and shows to read."),
    "roster": Preview("The roster", "Every wrestler, manager and announcer in the league."),
    "stories": Preview("Stories", "News, promos and match stories."),
    "feuds": Preview("Feuds", "The league's storylines, as they unfold."),
    "titles": Preview("Champions", "Who holds the league's belts, and who is next in line."),
}


def preview_of(route: str, arguments: Mapping[str, int]) -> Preview | None:
    """None for a page that has only the league's own preview."""
    if route in _OF_ONE_THING:
        with suppress(ObjectDoesNotExist):
            return _OF_ONE_THING[route](arguments["pk"])
    if route == "standings":
        return Preview(f"The race for {CUP.the}", "The teams' table, week by week.")
    return _OF_A_SECTION.get(route)
