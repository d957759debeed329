"""The demo's league and its handlers. Three of them can log in."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from unittest.mock import patch

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.urls import resolve
from django.utils.crypto import get_random_string

from league.identity.actions import change_look
from roster.accounts.actions import give_role, sign_up
from roster.accounts.founding import found_league, founding_path
from roster.accounts.models import Handler, Role
from roster.applications.questions import set_questions
from roster.wrestlers.answers import Question

LEAGUE_NAME = "Tall Tale Wrestling"
COMMISSIONER, BOOKER, HANDLER = "demo-commissioner", "demo-booker", "demo-handler"
_LOGINS = {
    COMMISSIONER: "runs the league",
    BOOKER: "reviews applications and books shows",
    HANDLER: "captains a team, and writes two wrestlers",
}


def fresh_passwords() -> dict[str, str]:
    # No letters that look alike, since these get typed into phones.
    return {name: get_random_string(14, "abcdefghjkmnpqrstuvwxyz23456789") for name in _LOGINS}


def login_lines(passwords: Mapping[str, str]) -> list[str]:
    rows = [f"  {name:<18} {word}  ({_LOGINS[name]})" for name, word in passwords.items()]
    return ["Demo logins, with new passwords at each start:", *rows] if rows else []


@contextmanager
def _hashing_quickly() -> Iterator[None]:
    """These passwords are too random to guess, so a slow hash would only delay the start.

    Django hashes each one again at full strength when it is first used.
    """
    with patch.object(PBKDF2PasswordHasher, "iterations", 1_000):
        yield


@_hashing_quickly()
def gather_people(usernames: Iterable[str], passwords: Mapping[str, str]) -> dict[str, Handler]:
    founder = found_league(
        token=resolve(founding_path()).kwargs["token"],
        name=LEAGUE_NAME,
        time_zone="UTC",
        address="",
        username=COMMISSIONER,
        password=passwords[COMMISSIONER],
    )
    change_look(
        actor=founder,
        tagline="Every word of it is true.",
        initials="TTW",
        main_colour="#5b2a9d",
        accent_colour="#ffb340",
    )
    tale = Question("", "What is the tallest tale told of them?", is_public=True)
    set_questions(actor=founder, asked=[tale, Question("", "How did you find us?")])
    people = {COMMISSIONER: founder}
    for name in (BOOKER, HANDLER):
        people[name] = sign_up(username=name, password=passwords[name], visitor="demo")
    give_role(actor=founder, handler=people[BOOKER], role=Role.BOOKER)
    for name in usernames:
        if name not in people:
            # Signing up would hash a password that nobody is ever told, which is slow.
            people[name] = Handler.objects.create_user(name)
    return people


@_hashing_quickly()
def renew_passwords() -> dict[str, str]:
    """For those of the logins whose accounts are still open."""
    renewed = {}
    for name, password in fresh_passwords().items():
        if handler := Handler.objects.filter(username=name, is_active=True).first():
            handler.set_password(password)
            handler.save(update_fields=["password"])
            renewed[name] = password
    return renewed
