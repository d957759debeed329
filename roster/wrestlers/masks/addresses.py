"""A mask's address is signed, so that only names that the site has shown are ever drawn."""

from hashlib import sha256

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from legion.core.text import name_key

_DIGITS = 20


def seed_of(name: str) -> str:
    return sha256(name_key(name).encode()).hexdigest()[:_DIGITS]


def mask_url(name: str) -> str:
    return reverse("mask", args=[_signed(seed_of(name))])


def seed_in(key: str) -> str | None:
    """None unless the key is from `mask_url`."""
    seed = key[:_DIGITS]
    return seed if constant_time_compare(key, _signed(seed)) else None


def _signed(seed: str) -> str:
    return seed + salted_hmac("mask", seed, algorithm="sha256").hexdigest()[:_DIGITS]
