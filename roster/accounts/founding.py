"""Founding the league, and changing what was chosen then."""

from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from legion.core.actions import action
from legion.core.clock import checked_zone
from legion.core.forums import FORUMS, LONGEST_POST, SHORTEST_POST
from legion.core.log import record
from legion.core.models import League
from legion.core.picture_hosts import checked_hosts
from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_text
from roster.accounts.actions import create_account
from roster.accounts.models import Handler, Role
from roster.permissions import require_commissioner

MAX_NAME_LENGTH = 60
MAX_ADDRESS_LENGTH = 200


def _token() -> str:
    # From the secret key, so that the link is the same in every process and after a restart.
    return salted_hmac("founding", "the league", algorithm="sha256").hexdigest()[:32]


def is_founded() -> bool:
    """True for good, since the last commissioner can't leave."""
    return Handler.objects.commissioners().exists()


def founding_path() -> str:
    return reverse("found-league", args=[_token()])


def is_founding_token(token: str) -> bool:
    return constant_time_compare(token, _token())


@action
def found_league(
    *,
    token: str,
    name: str,
    time_zone: str,
    address: str,
    username: str,
    password: str,
    email: str = "",
) -> Handler:
    if is_founded() or not is_founding_token(token):
        raise Refusal("This link works once, and the league has been founded.")
    league = League.current()
    _describe(league, name, time_zone, address)
    league.save()
    founder = create_account(username, password, email=email, role=Role.COMMISSIONER)
    record(founder, f"founded {league.name}")
    return founder


@action
def change_league(
    *,
    actor: Handler,
    name: str,
    time_zone: str,
    address: str,
    sign_up: str,
    picture_hosts: str = "",
    forum: str = "other",
    longest_post: int | None = None,
    has_recaps: bool = True,
) -> None:
    require_commissioner(actor)
    if sign_up not in League.SignUp.values:
        raise Refusal("Choose who can sign up.", field="sign_up")
    if forum not in FORUMS:
        raise Refusal("Choose one of these forums.", field="forum")
    if longest_post is not None and not SHORTEST_POST <= longest_post <= LONGEST_POST:
        raise Refusal(
            f"A post's limit is from {SHORTEST_POST:,} to {LONGEST_POST:,} characters.",
            field="longest_post",
        )
    before, league = League.current(), League.current()
    _describe(league, name, time_zone, address)
    league.sign_up = sign_up
    league.picture_hosts = checked_hosts(picture_hosts)
    league.forum, league.longest_post = forum, longest_post
    league.has_recaps = has_recaps
    league.save()
    changes = [
        f"{label} to “{getattr(league, field)}”"
        for field, label in (
            ("name", "name"),
            ("time_zone", "time zone"),
            ("address", "address"),
            ("sign_up", "sign-up"),
            ("picture_hosts", "picture hosts"),
        )
        if getattr(league, field) != getattr(before, field)
    ]
    if (chosen := league.forum_in_use) != before.forum_in_use:
        changes.append(f"forum to “{chosen.name}” with posts of {chosen.longest_post:,} characters")
    if has_recaps != before.has_recaps:
        changes.append(f"recaps to “{'on' if has_recaps else 'off'}”")
    if changes:
        record(actor, f"changed the league's {', '.join(changes)}")


def _describe(league: League, name: str, time_zone: str, address: str) -> None:
    league.name = checked_name(name, "The league's name", limit=MAX_NAME_LENGTH)
    league.time_zone = checked_zone(time_zone)
    league.address = _checked_address(address)


def _checked_address(typed: str) -> str:
    """A scheme and a host. Names with no dot are fine: a league may live on a home network."""
    typed = checked_text(typed, "The address", limit=MAX_ADDRESS_LENGTH, field="address")
    if not typed:
        return ""
    refusal = Refusal(
        "Give the home page's address alone, such as https://league.example.org.", field="address"
    )
    try:
        parts = urlsplit(typed)
        has_host = parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        raise refusal from None
    is_one_word = typed.isprintable() and " " not in typed and "\\" not in typed
    has_more = parts.path.strip("/") or parts.query or parts.fragment
    if parts.scheme not in ("http", "https") or not has_host or not is_one_word or has_more:
        raise refusal
    return f"{parts.scheme}://{parts.netloc.lower()}"
