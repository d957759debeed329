"""Fixing what decides a match before it is rolled. These are steps of actions."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

from django.db.models import F

from legion.engine import proof
from legion.engine.bout_json import rules_to_json, wrestler_to_json
from legion.engine.house.corner import Corner
from legion.engine.house.rules import NO_HOUSE_RULES
from legion.engine.match_types import MatchType
from matches.results.models import Outcome, Seal
from matches.shows.house_rules import defenders_in, rules_for, terms_today
from matches.shows.models import ZENITH, Entrant, Match, Show
from roster.teams.models import Membership
from roster.wrestlers.ledger import champion_ids
from roster.wrestlers.models import Wrestler


def fresh_secret() -> str:
    return secrets.token_hex(32)


def unspent_seal(match: Match) -> Seal:
    """The seal for the match's next roll, with a fresh secret if it has none waiting."""
    if waiting := match.seals.filter(is_spent=False).first():
        return waiting
    secret = fresh_secret()
    return match.seals.create(secret=secret, commitment=proof.commitment_to(secret))


def copy_sheets(show: Show, entrants: Iterable[Entrant]) -> None:
    """Each wrestler as they stand now: sheet, HP, champion's advantage, corner and team."""
    champions = champion_ids(show.season)
    teams = Membership.objects.teams_by_wrestler(show.season)
    corner_for = cache(partial(_corner_maker, show))
    for entrant in entrants:
        if wrestler := entrant.wrestler:
            entrant.name = wrestler.name
            # Only a past result can have somebody whose sheet is unfinished.
            if not wrestler.lacks:
                sheet = wrestler.sheet(champion=wrestler.pk in champions)
                corner = corner_for(entrant.match_id)(wrestler)
                entrant.sheet = wrestler_to_json(replace(sheet, corner=corner))
            # Someone released while the show was locked still fills the team's place.
            entrant.on_loan = wrestler.pk not in teams and (
                entrant.on_loan or (entrant.team_id is not None and not entrant.match.is_exhibition)
            )
            if not entrant.on_loan:
                entrant.team = teams.get(wrestler.pk)
            entrant.save()


def _corner_maker(show: Show, match_id: int) -> Callable[[Wrestler], Corner]:
    match = show.matches.get(pk=match_id)
    house = NO_HOUSE_RULES if match.is_written else rules_for(match).house
    defenders = defenders_in(match) if house else set()
    return lambda wrestler: wrestler.corner(house, defending=wrestler.pk in defenders)


def copy_stakes(show: Show, match: Match) -> None:
    season, scores = show.season, not match.is_exhibition
    match.win_points = season.win_points[match.type] if scores else 0
    match.draw_points = season.draw_points[match.type] if scores else 0
    match.prize_hp = season.award_hp["zenith"] if scores and match.type == ZENITH else None
    match.save()


def seal_bout(show: Show, match: Match) -> None:
    """Build the bout from the locked sheets of those still in the match, and seal it.

    A bout that is sealed again keeps the rules that it was locked with.
    """
    if match.is_written:
        return
    sides = [side for side in match.sides() if not side[0].removed_by]
    sizes = [len(side) for side in sides]
    booked = MatchType(match.type)
    if not match.bout:
        terms = terms_today([match]).get(match.pk)
        match.locked_terms = terms and terms.to_json()
    match.bout = {
        "type": (booked if booked.fits(sizes) else MatchType.natural_for(sizes)).value,
        "elimination": match.elimination,
        "rules": rules_to_json(rules_for(match)),
        "sides": [[entrant.sheet for entrant in side] for side in sides],
    }
    match.save(update_fields=["bout", "locked_terms"])
    seal = unspent_seal(match)
    seal.words = [entrant.word for side in sides for entrant in side]
    seal.lock_code = proof.lock_code(seal.secret, match.bout)
    seal.save()


def seal_in_public(show: Show, match: Match) -> None:
    """For the lock, and for changes before the roll, which everyone is meant to notice."""
    seal_bout(show, match)
    match.seals.filter(is_spent=False).update(posted_code=F("lock_code"))


def renew_secrets() -> None:
    """For a restored league, whose waiting dice may have been read, or even rolled, since.

    A roll that has been made stands, published or not: otherwise a restore would be a second try.
    """
    for seal in Seal.objects.filter(is_spent=False).select_related("match").iterator(100):
        seal.secret = fresh_secret()
        seal.commitment = proof.commitment_to(seal.secret)
        if seal.lock_code and seal.match.bout:
            seal.lock_code = proof.lock_code(seal.secret, seal.match.bout)
            seal.posted_code = seal.posted_code and seal.lock_code
        seal.save()
    # A download has no waiting seals at all.
    announced = Match.objects.filter(is_written=False).exclude(show__state=Show.State.DRAFT)
    undecided = announced.exclude(pk__in=Outcome.objects.live().values("match"))
    for match in undecided.exclude(seals__is_spent=False):
        if match.show and match.show.card_is_open:
            unspent_seal(match)
        elif match.show:
            seal_in_public(match.show, match)
