"""The odds of announced matches, from public sheets alone."""

from django.db.models import Prefetch

from league.lab.models import MatchOdds
from league.lab.opponents import PublicRoster
from league.lab.runs import answers_so_far
from league.lab.studies.match_odds import MATCH_ODDS, match_odds_inputs
from league.lab.studies.study import Json
from legion.core.actions import action
from legion.engine.bout import Rules
from legion.engine.bout_json import rules_to_json, wrestler_to_json
from legion.engine.checks import Check
from matches.results.models import Outcome
from matches.shows.house_rules import defenders_in, rules_for, terms_of
from matches.shows.models import Entrant, Match, Show
from roster.seasons.models import Season

MATCHES = 2_500


def season_with_odds() -> Season | None:
    season = Season.objects.last()
    return season if season and has_odds(season) else None


def has_odds(season: Season) -> bool:
    return season.shows_odds and season.finished_at is None


def matches_to_come(season: Season) -> list[Match]:
    """As the public has it: announced, with no published result that stands. Soonest first."""
    decided = Outcome.objects.published().live().filter(match__show__season=season)
    # Left unread, so that nothing here can come to depend on them.
    entrants = Entrant.objects.defer("sheet", "word", "removed_by")
    return list(
        Match.objects.filter(show__season=season)
        .exclude(show__state=Show.State.DRAFT)
        .exclude(pk__in=decided.values("match"))
        .select_related("show", "odds")
        .defer("bout", "queued_at", "failure", "odds__inputs")
        .prefetch_related(Prefetch("entrants", entrants))
        .order_by("show__announced_at", "show_id", "position", "pk")
    )


def line_up_of(match: Match) -> Json:
    sides = [[entrant.wrestler_id for entrant in side] for side in match.sides()]
    return {"type": match.type, "elimination": match.elimination, "sides": sides}


def _inputs_for(match: Match, rules: Rules, roster: PublicRoster) -> Json:
    line_up = line_up_of(match)
    if any(pk not in roster.wrestlers for side in line_up["sides"] for pk in side):
        return {}
    defenders = defenders_in(match) if rules.house.cards else set()
    sides = [
        [wrestler_to_json(roster.sheet(pk, rules.house, defending=pk in defenders)) for pk in side]
        for side in line_up["sides"]
    ]
    return match_odds_inputs({**line_up, "sides": sides, "rules": rules_to_json(rules)}, MATCHES)


def _outdated(season: Season) -> list[MatchOdds]:
    """What should be asked afresh. After the lock, only a new line-up is a reason to."""
    matches = [match for match in matches_to_come(season) if not match.is_written]
    if not matches:
        return []
    stored = MatchOdds.objects.in_bulk([match.pk for match in matches])
    open_to_change = [
        match
        for match in matches
        if match.show
        and (
            match.show.card_is_open
            or match.pk not in stored
            or stored[match.pk].line_up != line_up_of(match)
        )
    ]
    if not open_to_change:
        return []
    roster, under_house_rules = PublicRoster(season), terms_of(open_to_change)
    standard = Rules(Check(season.move_check))
    outdated = []
    for match in open_to_change:
        line_up, old = line_up_of(match), stored.get(match.pk)
        rules = rules_for(match) if match.pk in under_house_rules else standard
        inputs = _inputs_for(match, rules, roster)
        if old is None or (old.line_up, old.inputs) != (line_up, inputs):
            odds = MatchOdds(pk=match.pk, line_up=line_up, is_possible=bool(inputs), inputs=inputs)
            if old and old.inputs == inputs:
                odds.wins, odds.draws, odds.partial_draws = old.wins, old.draws, old.partial_draws
            outdated.append(odds)
    return outdated


@action
def _ask_afresh(*, season: Season) -> None:
    for odds in _outdated(season):
        odds.save()


@action
def _store(asked: MatchOdds, answer: Json) -> None:
    odds = MatchOdds.objects.filter(pk=asked.pk).first()
    if odds and odds.inputs == asked.inputs:
        odds.wins, odds.draws = answer["wins"], answer["draws"]
        odds.partial_draws = answer.get("partial_draws", [])
        odds.save()


def update_odds() -> bool:
    """Says whether they are all stored."""
    season = season_with_odds()
    if season is None:
        return True
    if _outdated(season):
        _ask_afresh(season=season)
    unanswered = MatchOdds.objects.filter(
        match__show__season=season, wins__isnull=True, is_possible=True
    )
    waiting = list(unanswered.order_by("-match__show__announced_at", "pk"))
    answers = answers_so_far(MATCH_ODDS, [odds.inputs for odds in waiting])
    for odds, answer in zip(waiting, answers, strict=True):
        if answer:
            _store(odds, answer)
    return all(answers)
