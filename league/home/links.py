"""The public page of each of the office's house rules, for the links that lead there."""

from legion.core.features import Link, features
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season


def house_rule_pages(season: Season) -> dict[HouseRule, Link]:
    """For the rules that are on, in the order of `HouseRule`."""
    declared = {rule: link for feature in features() for rule, link in feature.switches.items()}
    return {
        rule: link(season)
        for rule in HouseRule
        if rule.is_on(season) and (link := declared.get(rule))
    }


def links_between_shows(season: Season) -> list[Link]:
    """Two rules may share a page."""
    return list(dict.fromkeys(house_rule_pages(season).values()))
