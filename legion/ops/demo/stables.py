"""The demo's tag teams and its stable, and the belts that the teams meet for."""

from legion.ops.demo.storylines import handler_of
from matches.shows.models import Show
from matches.stables.actions import found_stable
from matches.stables.members import accept
from matches.stables.models import Stable
from matches.titles.actions import create_belt, crown, set_stakes
from matches.titles.models import Belt
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def form_stables(booker: Handler) -> Belt:
    """Gives the tag belts, which the first team holds."""
    champions = _form(
        Stable.Kind.TAG_TEAM,
        "Cause and Hex",
        "She curses the opposition, and he proves that it happened *before* she did.",
        "Hex Appeal",
        "Professor Paradox",
    )
    _form(
        Stable.Kind.TAG_TEAM,
        "Storm Warning",
        "They met when the lights went out, and each still says that it was the other's fault.",
        "Kid Voltage",
        "Sister Cyclone",
    )
    _form(
        Stable.Kind.STABLE,
        "Terms and Conditions",
        "Nobody remembers signing. Percival has the paperwork, and it is **very** binding.",
        "Percival Smallprint",
        "Baron von Mildew",
        "The Overdue Librarian",
        "Old Man Glacier",
    )
    belts = create_belt(actor=booker, name="The Double Act Championship", size=Belt.Size.TAG)
    crown(actor=booker, belt=belts, holders=champions, reason="The first team to sign up.")
    return belts


def put_up_tag_belts(booker: Handler, belts: Belt, show: Show) -> None:
    set_stakes(actor=booker, match=show.matches.get(type="tag"), belts=[belts])


def _form(kind: Stable.Kind, name: str, story: str, *names: str) -> list[Wrestler]:
    members = [Wrestler.objects.get(name=one) for one in names]
    founder = handler_of(members[0])
    stable = found_stable(actor=founder, kind=kind, name=name, members=members, story=story)
    for asked in stable.members.invited():
        accept(actor=handler_of(asked.wrestler), stable=stable, wrestler=asked.wrestler)
    return members
