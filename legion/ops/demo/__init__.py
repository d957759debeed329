"""The demo league that `legion serve --demo` fills an empty data folder with."""

from legion.ops.demo import people
from legion.ops.demo.cast import parts, sign_cast
from legion.ops.demo.exhibitions import book_exhibitions


def fill_demo() -> list[str]:
    """Returns lines to print."""
    passwords = people.fresh_passwords()
    handlers = people.gather_people((part["handler"] for part in parts()), passwords)
    sign_cast(handlers, commissioner=handlers[people.COMMISSIONER], booker=handlers[people.BOOKER])
    book_exhibitions()
    return people.login_lines(passwords)


def reset_demo_logins() -> list[str]:
    """Passwords are stored only as hashes, so serving the demo again needs new ones."""
    return people.login_lines(people.renew_passwords())
