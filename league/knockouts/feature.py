"""What knock-out cups add to the league."""

from league.knockouts.to_dos import to_dos
from league.knockouts.upkeep import keep_cups_current
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Link, by_season
from roster.seasons.house_rules import HouseRule

FEATURE = Feature(
    switches={HouseRule.CUPS: Link("Cups", by_season("knockouts"), ("knockout", "tie-"))},
    to_dos=[to_dos],
    sweepers=[keep_cups_current],
    backup={
        "league.Knockout": WHOLE,
        "league.KnockoutEntrant": WHOLE,
        "league.TieMatch": WHOLE,
        "league.Walkover": WHOLE,
    },
)
