"""The league's parts. Each is a package, whose `feature.py`, `urls.py` and models are all found.

Order settles ties: between deadlines at one instant, reactions and to-dos. So a show locks with the
HP and the signings that the parts before it bring.
"""

FEATURES = (
    "legion.core",
    # Optional: the league works without any of these.
    "league.pick_em",
    "league.votes",
    "league.market",
    "league.knockouts",
    "league.records",
    # The season's own.
    "matches.standing_orders",
    "league.draft",
    "matches.shows",
    "matches.results",
    "matches.stories",
    "matches.titles",
    "matches.posters",
    "matches.stables",
    "matches.exhibitions",
    "league.booking",
    "league.entries",
    "league.awards",
    "league.programme",
    "league.seasons",
    "league.house_rules",
    "league.standings",
    "league.lab",
    "league.home",
    "league.identity",
    "roster.wrestlers",
    "roster.teams",
    "roster.applications",
    "roster.moving_in",
    "roster.accounts",
    "legion.ops",
)
