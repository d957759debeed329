"""What knock-out cups add to the league."""

from collections.abc import Iterator, Sequence

from django.template import Context
from django.urls import reverse

from league.knockouts.actions.ties import (
    absent_from,
    book_due_ties,
    close_with_finals,
    follow_results,
)
from league.knockouts.models import Knockout
from league.knockouts.tournaments import (
    Tournament,
    open_shows,
    running_in,
    shows_short,
    tournaments_of,
)
from league.signals import Contest, booking_week, contests_in, week_booked
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, ToDo, season_link
from legion.engine.phrases import count_of
from matches.shows.card import show_of
from matches.shows.models import Match, Show
from matches.signals import result_corrected, show_published, show_unlocked
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season


def _render(name: str, page: Context, **more: object) -> str:
    with page.push(more):
        assert page.template
        return page.template.engine.get_template(f"knockouts/{name}.html").render(page)


def which_tie(page: Context) -> str:
    """For a match's own page. A card has `Match.cup_tie`, at no cost."""
    match = page["card"].match
    cups = Knockout.objects.filter(tie_matches__match=match)
    for cup in tournaments_of(cups) if match.cup_tie else ():
        (meeting,) = (one for one in cup.meetings if one.match == match)
        tie, is_overtaken = cup.tie(meeting.tie), meeting in cup.overtaken
        return _render("tie_note", page, cup=cup, tie=tie, is_overtaken=is_overtaken)
    return ""


def cups_of_wrestler(page: Context) -> str:
    """Those won, and those that they are still in."""
    wrestler = page["wrestler"]
    if not wrestler.knockout_places.exists():
        return ""
    cups = tournaments_of(Knockout.objects.filter(entrants__wrestler=wrestler).reverse())
    still_in = [
        (cup, tie)
        for cup in cups
        if cup.state == "running"
        for tie in cup.bracket.ties
        if wrestler.pk in tie.pair and not (tie.win or tie.is_bye)
    ]
    won = [cup for cup in cups if cup.winner == wrestler]
    return _render("of_a_wrestler", page, won=won, still_in=still_in)


def due_ties(page: Context) -> str:
    cups = running_in(page["show"].season) if page["is_open"] else []
    due = [(cup, tie, cup.wrestlers_in(tie)) for cup in cups for tie in cup.unbooked]
    return _render("due", page, due_ties=due) if due else ""


MOST_WALKOVERS = 3


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    cups = running_in(season) if viewer.is_staff else []
    tasks = [task for cup in cups for task in _for_cup(cup)]
    return [*tasks, *_missed_by_the_next_card(season, cups)] if cups else []


def _for_cup(cup: Tournament) -> Iterator[ToDo]:
    knockout = cup.knockout
    playable = [
        tie
        for tie in cup.bracket.due
        if (booked := cup.booking_for(tie)) is None or booked.show.card_is_open
    ]
    for tie in [tie for tie in playable if cup.inactive_in(tie)][:MOST_WALKOVERS]:
        text = f"{cup.title(tie)} can't be played: {cup.inactive_in(tie)[0]} is no longer active."
        url = reverse("tie-walkover", args=[knockout.pk, tie.number])
        yield ToDo(text, url, "Give a walkover")
    for show in {meeting.show for meeting in cup.overtaken if meeting.show.card_is_open}:
        text = f"After a correction, a match on {show} is no longer a tie of {knockout.the_name}."
        url = reverse("show-cup-ties", args=[show.pk])
        yield ToDo(text, url, "Bring its ties up to date", press=True, due=show.sheet_deadline)
    if short := shows_short(cup):
        text = f"{knockout} needs {count_of(short, 'more show')} than the season has left."
        yield ToDo(text, knockout.get_absolute_url(), "See the cup")


def _missed_by_the_next_card(season: Season, cups: list[Tournament]) -> Iterator[ToDo]:
    """As when a week was booked before the one before it was published."""
    show = open_shows(season).first()
    if show is None or (show.week and not show.matches.own().exists()):
        return
    absent = absent_from(show)
    due = sum(
        not (cup.inactive_in(tie) or tie.pair & absent) for cup in cups for tie in cup.unbooked
    )
    if due:
        text = f"{due} cup tie{'s are' if due > 1 else ' is'} due, and could go on {show}."
        url = reverse("show-cup-ties", args=[show.pk])
        yield ToDo(text, url, "Add the due ties", press=True, due=show.sheet_deadline)


def _follow_correction(match: Match) -> None:
    if match.cup_tie:
        follow_results(show_of(match))


def _book_ties(actor: Handler, show: Show) -> list[str]:
    return book_due_ties(actor=actor, show=show) if show.season.has_cups else []


def _contests(seasons: Sequence[Season]) -> Iterator[Contest]:
    for cup in tournaments_of(Knockout.objects.filter(season__in=seasons)):
        one = cup.knockout
        states = (cup.state == "running", cup.state == "called-off")
        yield Contest(one.pk, one.season, one.name, one.get_absolute_url(), *states, cup.winner)


FEATURE = Feature(
    switches={HouseRule.CUPS: season_link("Cups", "knockouts", "knockout", "tie-")},
    to_dos=[to_dos],
    fragments={
        "match notes": which_tie,
        "wrestler notes": cups_of_wrestler,
        "card editor": due_ties,
    },
    reactions=[
        show_published.then(follow_results),
        show_unlocked.then(follow_results),
        result_corrected.then(_follow_correction),
        booking_week.then(_book_ties),
        week_booked.then(close_with_finals),
        contests_in.then(_contests),
    ],
    backup={
        "league.Knockout": WHOLE,
        "league.KnockoutEntrant": WHOLE,
        "league.TieMatch": WHOLE,
        "league.Walkover": WHOLE,
    },
)
