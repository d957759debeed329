from django.urls import path

from league.api import (
    absences,
    cards,
    draft,
    entries,
    knockouts,
    orders,
    pick_em,
    records,
    seasons,
    teams,
    votes,
    weekly_award,
)
from league.api import season_awards as awards

urlpatterns = [
    path("seasons/", seasons.SeasonList.as_view(), name="api-seasons"),
    path("seasons/<id:pk>/standings/", seasons.SeasonStandings.as_view(), name="api-standings"),
    path("seasons/<id:pk>/draft/", draft.DraftBoard.as_view(), name="api-draft-board"),
    path("seasons/<id:pk>/awards/", awards.SeasonAwards.as_view(), name="api-season-awards"),
    path(
        "seasons/<id:pk>/awards/confirm/", awards.ConfirmAwards.as_view(), name="api-awards-confirm"
    ),
    path("seasons/<id:pk>/awards/decide/", awards.DecideAward.as_view(), name="api-awards-decide"),
    path("seasons/<id:pk>/cup/give/", awards.GiveCup.as_view(), name="api-cup-give"),
    path("seasons/<id:pk>/cup/keep/", awards.KeepCup.as_view(), name="api-cup-keep"),
    path("seasons/<id:pk>/cup/playoff/", awards.Playoff.as_view(), name="api-cup-playoff"),
    path("seasons/<id:pk>/pick-em/", pick_em.PickEmTable.as_view(), name="api-pick-em"),
    path("shows/<id:pk>/pick-em/", pick_em.PickEmWeek.as_view(), name="api-pick-em-week"),
    path("shows/<id:pk>/picks/", pick_em.OwnPicks.as_view(), name="api-picks"),
    path("seasons/<id:pk>/votes/", votes.SeasonVotes.as_view(), name="api-votes"),
    path("seasons/<id:pk>/votes/<slug:key>/", votes.VoteDetail.as_view(), name="api-vote"),
    path("seasons/<id:pk>/votes/<slug:key>/ballot/", votes.OwnBallot.as_view(), name="api-ballot"),
    path(
        "seasons/<id:pk>/votes/<slug:key>/time/", votes.ClosingTime.as_view(), name="api-vote-time"
    ),
    path(
        "seasons/<id:pk>/votes/<slug:key>/close/", votes.CloseVote.as_view(), name="api-vote-close"
    ),
    path("teams/", teams.TeamList.as_view(), name="api-teams"),
    path("teams/<id:pk>/", teams.TeamDetail.as_view(), name="api-team"),
    path("teams/<id:pk>/pick/", draft.Pick.as_view(), name="api-team-pick"),
    path("teams/<id:pk>/ranked-list/", draft.TeamRankedList.as_view(), name="api-ranked-list"),
    path("absences/", absences.AbsenceList.as_view(), name="api-absences"),
    path(
        "shows/<id:pk>/absences/<id:wrestler_pk>/",
        absences.AbsenceDetail.as_view(),
        name="api-absence",
    ),
    path("shows/<id:pk>/challenges/", orders.ChallengeList.as_view(), name="api-challenges"),
    path(
        "challenges/<id:pk>/answer/", orders.AnswerChallenge.as_view(), name="api-challenge-answer"
    ),
    path(
        "challenges/<id:pk>/withdraw/",
        orders.WithdrawChallenge.as_view(),
        name="api-challenge-withdraw",
    ),
    path("shows/<id:pk>/pairs/<id:team_pk>/", orders.Pairs.as_view(), name="api-pairs"),
    path("shows/<id:pk>/book/", cards.BookWeek.as_view(), name="api-show-book"),
    path("shows/<id:pk>/card/", cards.ShowCard.as_view(), name="api-show-card"),
    path("shows/<id:pk>/award/", weekly_award.WeeklyAward.as_view(), name="api-show-award"),
    path("matches/<id:pk>/booking/", cards.MatchBooking.as_view(), name="api-match-booking"),
    path("matches/<id:pk>/entries/", entries.EntryList.as_view(), name="api-entries"),
    path(
        "matches/<id:pk>/entries/<id:wrestler_pk>/", entries.EntryDetail.as_view(), name="api-entry"
    ),
    path(
        "matches/<id:pk>/entries/close/", entries.CloseEntries.as_view(), name="api-entries-close"
    ),
    path("matches/<id:pk>/winners/", entries.Winners.as_view(), name="api-match-winners"),
    path("seasons/<id:pk>/knockouts/", knockouts.KnockoutList.as_view(), name="api-knockouts"),
    path("knockouts/<id:pk>/", knockouts.KnockoutDetail.as_view(), name="api-knockout"),
    path("knockouts/<id:pk>/call-off/", knockouts.CallOff.as_view(), name="api-knockout-call-off"),
    path(
        "knockouts/<id:pk>/ties/<id:number>/show/", knockouts.TieShow.as_view(), name="api-tie-show"
    ),
    path(
        "knockouts/<id:pk>/ties/<id:number>/walkover/",
        knockouts.TieWalkover.as_view(),
        name="api-tie-walkover",
    ),
    path("shows/<id:pk>/cup-ties/", knockouts.DueTies.as_view(), name="api-show-cup-ties"),
    path("records/", records.AllTimeRecords.as_view(), name="api-records"),
    path("seasons/<id:pk>/records/", records.SeasonRecords.as_view(), name="api-season-records"),
    path("hall-of-fame/", records.HallOfFame.as_view(), name="api-hall-of-fame"),
]
