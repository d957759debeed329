"""A show's copy, for the parts below that post it."""

from django.contrib.auth.models import AnonymousUser

from league.programme.copy import copy_of
from legion.core.features import Feature
from matches.stories.signals import public_copy

FEATURE = Feature(
    reactions=[public_copy.then(lambda site, show: copy_of(site, show, AnonymousUser()))]
)
