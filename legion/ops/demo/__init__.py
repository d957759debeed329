"""The demo league that `legion serve --demo` fills an empty data folder with."""

from datetime import timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from legion.core.models import Notice
from legion.ops.demo import people, seasons
from legion.ops.demo.cast import parts, sign_cast
from legion.ops.demo.clock import clock_set_to
from legion.ops.demo.exhibitions import book_exhibitions
from legion.ops.demo.olden_days import bring_in
from legion.ops.demo.promos import BuildUp
from legion.ops.demo.storylines import Storylines

DAYS_TO_THE_DEADLINE = 5
NEWS = timedelta(days=3)


def fill_demo() -> list[str]:
    """Returns lines to print."""
    passwords = people.fresh_passwords()
    tonight = timezone.now().replace(hour=20, minute=0, second=0, microsecond=0)
    deadline = tonight + timedelta(days=DAYS_TO_THE_DEADLINE)
    with clock_set_to(deadline - seasons.LENGTH) as clock:
        handlers = people.gather_people((part["handler"] for part in parts()), passwords)
        sign_cast([part for part in parts() if "state" not in part], handlers)
        staff = handlers[people.COMMISSIONER], handlers[people.BOOKER]
        storylines = Storylines(handlers[people.BOOKER], clock)
        bring_in(handlers[people.BOOKER], storylines.belt)
        seasons.History(*staff, clock, Random("demo"), storylines, BuildUp(clock)).play(deadline)
    # So that whoever logs in is shown only the last few days' news.
    Notice.objects.filter(created_at__lt=tonight - NEWS).update(read_at=F("created_at"))
    sign_cast([part for part in parts() if "state" in part], handlers)
    book_exhibitions()
    return people.login_lines(passwords)


def reset_demo_logins() -> list[str]:
    """Passwords are stored only as hashes, so serving the demo again needs new ones."""
    return people.login_lines(people.renew_passwords())
