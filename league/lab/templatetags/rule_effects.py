"""For the commissioner's pages alone: showing an estimate that isn't ready starts it."""

from django import template

from league.lab.pages.rule_effects import effect_context, worth_context

register = template.Library()
register.inclusion_tag("lab/rule_effect.html", name="rule_effect")(effect_context)
register.inclusion_tag("lab/card_worth.html", name="card_worth")(worth_context)
