from django.urls import URLPattern, include, path

from league.pages import (
    entries,
    entry_history,
    home,
    past_results,
    pick_em,
    rollover,
    season_awards,
    seasons,
    settings,
    votes,
    weekly_award,
)
from league.pages import office as office_page
from league.pages.booking import absences, card, match, orders
from league.pages.draft import board, buttons, entering, ranking, survival, upkeep
from league.pages.tables import careers, cup, downloads, exports, wrestlers
from league.pages.tables import teams as team_pages

office: list[URLPattern] = [
    path("", home.home, name="home"),
    path("office/", office_page.office, name="office"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/current/", seasons.current_season, name="current-season"),
    path("seasons/<id:pk>/", seasons.season, name="season"),
    path("seasons/<id:pk>/settings/", settings.season_settings, name="season-settings"),
    path("seasons/<id:pk>/move-on/", settings.move_on, name="schedule-move-on"),
    path("shows/<id:pk>/past-results/", past_results.past_results, name="past-results"),
]

drafting: list[URLPattern] = [
    path("seasons/<id:pk>/draft/", board.board, name="draft"),
    path("seasons/<id:pk>/draft/placing/", ranking.placing, name="draft-placing"),
    path("seasons/<id:pk>/draft/survival/", survival.book, name="draft-survival"),
    path("seasons/<id:pk>/draft/captains/", buttons.name_captains, name="draft-captains"),
    path(
        "seasons/<id:pk>/draft/captains/undo/", buttons.unname_captains, name="draft-captains-undo"
    ),
    path("seasons/<id:pk>/draft/start/", buttons.start, name="draft-start"),
    path("seasons/<id:pk>/draft/from-list/", buttons.pick_from_list, name="draft-pick-from-list"),
    path("seasons/<id:pk>/draft/finish/", buttons.finish, name="draft-finish"),
    path("seasons/<id:pk>/draft/undo/", buttons.undo, name="draft-undo"),
    path("seasons/<id:pk>/teams/", entering.enter, name="teams-enter"),
    path("teams/<id:pk>/pick/", buttons.pick, name="draft-pick"),
    path("teams/<id:pk>/ranked-list/", ranking.ranked_list, name="draft-list"),
    path("teams/<id:pk>/edit/", upkeep.edit, name="team-edit"),
    path("teams/<id:pk>/line-up/", upkeep.replace, name="team-replace"),
]

booking: list[URLPattern] = [
    path("shows/<id:pk>/book/", card.book, name="show-book"),
    path("shows/<id:pk>/card/", card.editor, name="show-card"),
    path("shows/<id:pk>/card/add/", match.add, name="card-match-add"),
    path("matches/<id:pk>/change/", match.change, name="card-match-change"),
    path("shows/<id:pk>/orders/", orders.orders, name="show-orders"),
    path("absences/", absences.absences, name="absences"),
]

tables: list[URLPattern] = [
    path("standings/", cup.standings, name="standings"),
    path("standings/wrestlers/", wrestlers.statistics, name="statistics"),
    path("standings/head-to-head/", careers.head_to_head, name="head-to-head"),
    path("standings/teams.csv", downloads.standings_csv, name="standings-csv"),
    path("standings/wrestlers.csv", downloads.statistics_csv, name="statistics-csv"),
    path("standings/results.csv", downloads.results_csv, name="results-csv"),
    path("standings/as/<slug:style>/", exports.standings_export, name="standings-export"),
    path(
        "standings/wrestlers/as/<slug:style>/", exports.statistics_export, name="statistics-export"
    ),
    path("teams/<id:pk>/", team_pages.team, name="team"),
    path("teams/<id:pk>/points/", team_pages.team_points, name="team-points"),
    path("wrestlers/<id:pk>/matches/", careers.wrestler_matches, name="wrestler-matches"),
]

ending: list[URLPattern] = [
    path("shows/<id:pk>/award/", weekly_award.weekly_award, name="show-award"),
    path("matches/<id:pk>/entries/", entries.entries, name="entries"),
    path("matches/<id:pk>/entries/<id:wrestler_pk>/", entries.write, name="entry-write"),
    path("matches/<id:pk>/entries/close/", entries.close, name="entries-close"),
    path("matches/<id:pk>/entries/winners/", entries.name_winners, name="entries-winners"),
    path("entries/<id:pk>/revisions/", entry_history.revisions, name="entry-revisions"),
    path(
        "entries/<id:pk>/revisions/<id:revision_pk>/", entry_history.revision, name="entry-revision"
    ),
    path(
        "entries/<id:pk>/revisions/<id:revision_pk>/restore/",
        entry_history.restore,
        name="entry-restore",
    ),
    path("seasons/<id:pk>/awards/", season_awards.season_awards, name="season-awards"),
    path("seasons/<id:pk>/awards/confirm/", season_awards.confirm, name="season-awards-confirm"),
    path("seasons/<id:pk>/awards/<slug:award>/", season_awards.name_winners, name="season-award"),
    path("seasons/<id:pk>/cup/give/", season_awards.give_cup, name="cup-give"),
    path("seasons/<id:pk>/cup/keep/", season_awards.keep_cup, name="cup-keep"),
    path("seasons/<id:pk>/cup/playoff/", season_awards.playoff, name="cup-playoff"),
    path("seasons/<id:pk>/end-early/", season_awards.end_early, name="season-end-early"),
    path("seasons/<id:pk>/rollover/", rollover.preview, name="rollover"),
    path("seasons/<id:pk>/rollover/undo/", rollover.undo, name="rollover-undo"),
    path("returning/", rollover.returning, name="returning"),
    path("returning/<id:pk>/yes/", rollover.answer, {"returns": True}, name="returning-yes"),
    path("returning/<id:pk>/no/", rollover.answer, {"returns": False}, name="returning-no"),
]

fans: list[URLPattern] = [
    path("seasons/<id:pk>/pick-em/", pick_em.table, name="pick-em"),
    path("seasons/<id:pk>/pick-em/<id:player_pk>/", pick_em.player, name="pick-em-player"),
    path("shows/<id:pk>/pick-em/", pick_em.week, name="pick-em-week"),
    path("shows/<id:pk>/picks/", pick_em.picks, name="pick-em-picks"),
    path("seasons/<id:pk>/votes/", votes.votes, name="votes"),
    path("seasons/<id:pk>/votes/close/", votes.close_all, name="votes-close"),
    path("seasons/<id:pk>/votes/<slug:key>/", votes.vote, name="vote"),
    path("seasons/<id:pk>/votes/<slug:key>/ballot/", votes.cast, name="vote-cast"),
    path("seasons/<id:pk>/votes/<slug:key>/close/", votes.close, name="vote-close"),
    path("seasons/<id:pk>/votes/<slug:key>/time/", votes.closing_time, name="vote-time"),
]

urlpatterns = [
    *office,
    *drafting,
    *booking,
    *tables,
    *ending,
    *fans,
    path("", include("league.pages.house_rules.urls")),
    path("", include("league.pages.market.urls")),
    path("api/v1/", include("league.api.market.urls")),
    path("api/v1/", include("league.api.urls")),
]
