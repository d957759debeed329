"""Captains' orders: challenges for a Challenge week, and pairs for a Synergy week."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Q

from league.booking.facts import roster_for
from league.booking.models import Challenge, Pair
from league.booking.proposal import order_problem
from league.booking.week import Talent
from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from matches.shows.kinds import OrderType
from matches.shows.log import log_show
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.teams.actions import is_captain, plays_for, require_captain, require_open
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

State = Challenge.State


def challenge_problem(challenge: Challenge, roster: Mapping[int, Talent]) -> str:
    """Why a challenge has gone stale, if it has."""
    two = roster.get(challenge.challenger_id), roster.get(challenge.opponent_id)
    return order_problem(OrderType.CHALLENGE, *two)


@action
def issue_challenge(
    *, actor: Handler, show: Show, challenger: Wrestler, opponent: Wrestler
) -> Challenge:
    team = _captained_team(actor, show, challenger)
    _require_orders_open(show, OrderType.CHALLENGE)
    two = {"show": show, "challenger": challenger, "opponent": opponent}
    challenge = Challenge.objects.filter(**two).first() or Challenge(**two)
    if challenge.pk and challenge.state in (State.ISSUED, State.ACCEPTED):
        return challenge
    if challenge.state == State.DECLINED:
        raise Refusal(f"{challenge} has been declined for this week. Try another opponent.")
    _require_free(challenge)
    challenge.state = State.ISSUED
    challenge.save()
    _tell(actor, team, challenge, "issued", f"{challenger} challenges {opponent} for {show}")
    return challenge


@action
def answer_challenge(*, actor: Handler, challenge: Challenge, accept: bool) -> None:
    team = _captained_team(actor, challenge.show, challenge.opponent)
    _require_orders_open(challenge.show, OrderType.CHALLENGE)
    answer = State.ACCEPTED if accept else State.DECLINED
    if challenge.state == answer:
        return
    if challenge.state != State.ISSUED:
        raise Refusal(f"{challenge} has been {challenge.state} already.")
    if accept:
        _require_free(challenge)
    _settle(actor, team, challenge, answer)


@action
def withdraw_challenge(*, actor: Handler, challenge: Challenge) -> None:
    """By the captain who issued it, even once it has been accepted."""
    team = _captained_team(actor, challenge.show, challenge.challenger)
    _require_orders_open(challenge.show, OrderType.CHALLENGE)
    if challenge.state == State.DECLINED:
        raise Refusal(f"{challenge} has been declined already.")
    if challenge.state != State.WITHDRAWN:
        _settle(actor, team, challenge, State.WITHDRAWN)


@action
def set_pairs(
    *, actor: Handler, show: Show, team: Team, pairs: Sequence[tuple[Wrestler, Wrestler]]
) -> None:
    """Replace the team's pairs. The first of each starts; anyone left out is paired for them."""
    require_captain(actor, team)
    _require_orders_open(show, OrderType.PAIR)
    roster = roster_for(show)
    problems = []
    for wrestler, times in Counter(one for pair in pairs for one in pair).items():
        if times > 1:
            problems.append(f"{wrestler} has been chosen twice.")
        if wrestler.lacks:
            problems.append(wrestler.why_not_bookable)
        elif wrestler.pk not in roster or roster[wrestler.pk].team != team.pk:
            problems.append(f"{wrestler} isn't an active member of {team}.")
        elif roster[wrestler.pk].is_absent:
            problems.append(f"{wrestler} is absent that week.")
    if problems:
        raise Refusal(*problems)
    before = Pair.objects.filter(show=show, team=team)
    if list(before.values_list("starter", "partner")) == [(a.pk, b.pk) for a, b in pairs]:
        return
    before.delete()
    Pair.objects.bulk_create(Pair(show=show, team=team, starter=a, partner=b) for a, b in pairs)
    if not is_captain(actor, team):
        summary = f"set the pairs of {team} for {show}"
        log_show(actor, show, summary, own_interest=plays_for(actor, show.season.teams.all()))
        notify(captains_of([team]), f"{actor} {summary}", link=f"/shows/{show.pk}/orders/")
    _tell_staff_if_booked(actor, show, f"{team} has new pairs")


def _require_orders_open(show: Show, orders: OrderType) -> None:
    require_open(show.season)
    if show.plan.orders is not orders:
        kinds = " or ".join(kind.label for kind in orders.kinds)
        raise Refusal(f"{show} isn't a {kinds} week.")
    if show.state != Show.State.DRAFT:
        raise Refusal(f"The card for {show} has been announced, so orders are closed.")


def _captained_team(actor: Handler, show: Show, wrestler: Wrestler) -> Team:
    team = Membership.objects.teams_by_wrestler(show.season).get(wrestler.pk)
    if team is None:
        raise Refusal(f"{wrestler} isn't on a team.")
    require_captain(actor, team)
    return team


def _require_free(challenge: Challenge) -> None:
    roster = roster_for(challenge.show)
    if problem := challenge_problem(challenge, roster):
        raise Refusal(problem)
    two = (challenge.challenger, challenge.opponent)
    others = Challenge.objects.filter(show=challenge.show).standing().exclude(pk=challenge.pk)
    for other in others.filter(Q(challenger__in=two) | Q(opponent__in=two)):
        if not challenge_problem(other, roster):
            busy = next(one for one in two if one.pk in (other.challenger_id, other.opponent_id))
            raise Refusal(f"{busy} is already in a challenge that week.")


def _settle(actor: Handler, team: Team, challenge: Challenge, state: Challenge.State) -> None:
    changes_the_card = State.ACCEPTED in (state, challenge.state)
    challenge.state = state
    challenge.save()
    news = f"The challenge {challenge} has been {state.value}"
    verb = "withdrew" if state == State.WITHDRAWN else state.value
    _tell(actor, team, challenge, verb, f"{news} for {challenge.show}")
    if changes_the_card:
        _tell_staff_if_booked(actor, challenge.show, news)


def captains_of(teams: Iterable[Team | None]) -> list[Handler]:
    places = Membership.objects.current().filter(team__in=filter(None, teams), is_captain=True)
    return list(Handler.objects.filter(wrestlers__memberships__in=places).distinct())


def _tell(actor: Handler, team: Team, challenge: Challenge, verb: str, news: str) -> None:
    show = challenge.show
    by_wrestler = Membership.objects.teams_by_wrestler(show.season)
    two = (challenge.challenger_id, challenge.opponent_id)
    teams = [by_wrestler[pk] for pk in two if pk in by_wrestler]
    others = [captain for captain in captains_of(teams) if captain != actor]
    notify(others, news, link=f"/shows/{show.pk}/orders/")
    if not is_captain(actor, team):
        summary = f"{verb} the challenge {challenge} for {team} ({show})"
        log_show(actor, show, summary, own_interest=plays_for(actor, teams))


def _tell_staff_if_booked(actor: Handler, show: Show, news: str) -> None:
    if show.matches.own().exists():
        staff = Handler.objects.staff().exclude(pk=actor.pk)
        notify(staff, f"{news}, since {show} was booked", link=f"/shows/{show.pk}/card/")
