"""From EMAIL_URL to a message on the wire, through a real worker."""

import re
import subprocess

import pytest

from tests.support.server import LEGION, make_tables, manage, user_environment, wait_until

ASK_FOR_A_LINK = """
from roster.accounts import emails, founding, passwords
ann = founding.found_league(
    token=founding.founding_path().split("/")[-2], name="Zoë's Fed", time_zone="UTC",
    address="https://league.example", username="ann", password="turnbuckle-42",
    email="ann@example.org",
)
emails.confirm_email(handler=ann, token=emails.confirmation_path(ann).split("/")[-2])
passwords.ask_for_reset(account="ann", visitor="test")
"""


@pytest.mark.slow
def test_a_reset_asked_for_before_a_restart_is_mailed_after_it(smtp, serve, tmp_path):
    env, data = smtp.env, tmp_path / "data"
    make_tables(data)
    manage(data, "shell", "-c", ASK_FOR_A_LINK, env=env)
    server = serve(data=data, env=env)
    [message] = wait_until(lambda: smtp.messages, "the e-mail")
    assert message["Subject"] == "[Zoë's Fed] Reset your password"
    assert (message["From"], message["To"]) == ("office@example.org", "ann@example.org")
    assert server.get(re.search(r"/reset/\S+", message.get_content())[0]).status == 200


def test_a_malformed_address_is_refused_without_quoting_its_password(tmp_path):
    done = subprocess.run(
        [LEGION, "manage", "--data", tmp_path / "data", "check"],
        env=user_environment({"EMAIL_URL": "smtp://ann:hush@127.0.0.1:port"}),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert "EMAIL_URL must look like" in done.stderr
    assert "hush" not in done.stderr
