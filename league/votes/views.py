"""A season's votes, and the ballot paper."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.votes import actions
from league.votes.agenda import (
    choices_in,
    is_voter,
    own_ballots,
    vote_at,
    votes_awaiting,
    votes_of,
    voting_season,
)
from league.votes.models import DAYS_TO_VOTE, Vote
from legion.core.edits import Edit
from legion.core.fields import DeadlineField
from legion.core.forms import form_page, press, refusals_into
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only, staff_only
from roster.wrestlers.models import Wrestler


@require_safe
def votes(request: HttpRequest, pk: int) -> HttpResponse:
    season = voting_season(pk)
    every, ballots = votes_of(season), own_ballots(request.user, season)
    context = {
        "season": season,
        "open": [(vote, ballots.get(vote.pk)) for vote in every if not vote.is_counted],
        "counted": [vote for vote in reversed(every) if vote.is_counted],
        "is_voter": is_voter(request.user),
        "days": DAYS_TO_VOTE,
    }
    return render(request, "votes/votes.html", context)


def _vote_page(request: HttpRequest, vote: Vote, **context: Any) -> HttpResponse:
    viewer = request.user
    is_commissioner = getattr(viewer, "is_commissioner", False)
    context |= {
        "vote": vote,
        "season": vote.season,
        "may_run": is_commissioner or (viewer.is_staff and vote.show is not None),
        "award_url": actions.award_url(vote),
    }
    if vote.is_counted:
        context["result"] = actions.result_in_words(vote)
        context["is_still_to_give"] = actions.is_still_to_give(vote)
        context["holders"] = actions.holders_of(vote)
        context["is_overruled"] = actions.is_overruled(vote)
    else:
        context["choices"] = choices_in(vote)
        context["may_vote"] = vote.takes_ballots and is_voter(viewer)
        context["ballot"] = own_ballots(viewer, vote.season).get(vote.pk)
    return render(request, "votes/vote.html", context)


@require_safe
def vote(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    return _vote_page(request, vote_at(pk, key))


class BallotForm(forms.Form):
    wrestler = forms.ModelChoiceField(
        Wrestler.objects.all(),
        required=False,
        error_messages={"invalid_choice": "That wrestler is no longer on the roster."},
    )


@require_POST
@handlers_only
def cast(request: HandlerRequest, pk: int, key: str) -> HttpResponse:
    """Goes on to the next ballot paper, so that the season's four are one sitting."""
    vote, form = vote_at(pk, key), BallotForm(request.POST)
    if form.is_valid():
        with refusals_into(form):
            wrestler = form.cleaned_data["wrestler"]
            actions.cast_ballot(actor=request.user, season=vote.season, key=key, wrestler=wrestler)
            if wrestler is None:
                messages.success(request, "You have no ballot in this vote now.")
                return redirect(vote)
            messages.success(request, f"Your ballot for {vote} is in.")
            return redirect(next(iter(votes_awaiting(request.user, vote.season)), vote))
    return _vote_page(request, vote, form=form)


@require_POST
@staff_only
def close(request: HandlerRequest, pk: int, key: str) -> HttpResponse:
    vote = vote_at(pk, key)
    return press(
        request,
        lambda: actions.close_vote(actor=request.user, season=vote.season, key=key),
        back=vote.get_absolute_url(),
        done="The vote is closed and counted.",
    )


@require_POST
@commissioner_only
def close_all(request: HandlerRequest, pk: int) -> HttpResponse:
    season = voting_season(pk)
    return press(
        request,
        lambda: actions.close_every_vote(actor=request.user, season=season),
        back=reverse("votes", args=[pk]),
        done="Every vote is closed and counted.",
    )


class ClosingTimeForm(forms.Form):
    closes_at = DeadlineField(help_text=f"Up to {actions.MOST_DAYS_AHEAD} days from now.")


@staff_only
def closing_time(request: HandlerRequest, pk: int, key: str) -> HttpResponse:
    vote = vote_at(pk, key)
    actions.require_runner(request.user, vote)
    return form_page(
        request,
        Edit(
            request,
            lambda data: ClosingTimeForm(data, initial={"closes_at": vote_at(pk, key).closes_at}),
        ),
        lambda data: actions.move_closing_time(
            actor=request.user, season=vote.season, key=key, **data
        ),
        kicker=str(vote.show or vote.season),
        title=f"The vote for {vote.label}",
        lead="Every voter is told of the new time, and the change goes in the public log.",
        button="Move the closing time",
        back=vote.get_absolute_url(),
        done="The closing time is saved.",
    )
