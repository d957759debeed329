"""How many requests a minute one caller may make."""

import zlib
from math import ceil
from pickle import UnpicklingError

from django.core.cache import caches
from django.utils.connection import ConnectionProxy
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from legion.core.refusals import TooOften
from legion.core.throttle import visitor

A_MINUTE = {"reads": 2_000, "changes": 600}


class Allowance(SimpleRateThrottle):
    """An account has one, however many tokens and sessions it uses."""

    cache = ConnectionProxy(caches, "throttles")  # type: ignore[assignment]
    scope: str

    def __init__(self, request: Request) -> None:
        self.scope = "reads" if request.method in SAFE_METHODS else "changes"
        self.rate = f"{A_MINUTE[self.scope]}/minute"
        super().__init__()

    def get_cache_key(self, request: Request, view: APIView) -> str:
        who = f"handler-{request.user.pk}" if request.user.is_authenticated else visitor(request)
        return f"{self.scope}:{who}"

    def spend(self, request: Request, view: APIView) -> None:
        # Neither a full disk, nor a count that a power cut has damaged, turns a caller away.
        try:
            if not self.allow_request(request, view):
                words = f"The limit is {A_MINUTE[self.scope]:,} {self.scope} a minute."
                raise TooOften(words, wait=ceil(self.wait() or 1))
        except (OSError, UnpicklingError, zlib.error):
            self.cache.delete(self.key)
