"""A wrong setting stops the start with one line that names it, and repeats no password."""

import re
import runpy
import socket
import subprocess

import pytest

from legion.serving.errors import StartupError
from tests.production.compose import ROOT
from tests.support.server import LEGION, PATIENCE, manage, user_environment
from tests.support.services import reserved_port

PUBLIC = {"LEGION_URL": "https://fed.example.org"}
WRONG = {
    "LEGION_URL": [
        "fed.example.org",
        "http://fed.example.org",
        "https://fed.example.org/",
        "https://fed.example.org/league",
        "https://fed.example.org:99999",
        "https://ann:hunter2@fed.example.org",
        "https://fédération.example.org",
        "https://",
    ],
    "SECRET_KEY": ["hunter2", "hunt" * 20, "django-insecure-hunter2" * 3],
    "ALLOWED_HOSTS": ["https://fed.example.org", "a.example, b.example:8000"],
    "CSRF_TRUSTED_ORIGINS": ["fed.example.org", "https://fed.example.org/"],
    "TRUSTED_PROXIES": ["caddy", "10.0.0.0/33"],
    "DATABASE_URL": [
        "mysql://ann:hunter2@127.0.0.1/legion",
        "postgres://ann:hunter2@127.0.0.1",
        "postgres://ann:hunter2@127.0.0.1:port/legion",
        "postgres://ann:12/hunter2@127.0.0.1/legion",
        "postgres://ann:hunter2#@127.0.0.1/legion",
        "postgres://ann:hunter2@[::1/legion",
    ],
    "REDIS_URL": [
        "amqp://ann:hunter2@127.0.0.1",
        "redis://:hunter2@127.0.0.1:port/0",
        "redis://:hunter2@127.0.0.1/queue",
        "redis://:hunter2?@127.0.0.1/0",
        "redis://",
    ],
    "LEGION_DISCORD_CLIENT_ID": ["hunter2", "111111111111111111"],
    "LEGION_DISCORD_CLIENT_SECRET": ["hunter2"],
    "EMAIL_URL": ["ann:hunter2@127.0.0.1", "smtp://ann:25/hunter2@127.0.0.1", "smtp://"],
    "DEFAULT_FROM_EMAIL": ["", "office", "office@", "office@example.org\nBcc: x@example.org"],
}


@pytest.fixture
def settings_from(monkeypatch):
    def load(env):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        runpy.run_path(ROOT / "legion/settings/tasks.py")
        return runpy.run_path(ROOT / "legion/settings/__init__.py")

    return load


@pytest.mark.parametrize(
    ("variable", "value"), [(name, value) for name, values in WRONG.items() for value in values]
)
def test_a_wrong_value(settings_from, variable, value):
    mail = {"EMAIL_URL": "smtp://127.0.0.1", "DEFAULT_FROM_EMAIL": "Office <office@example.org>"}
    with pytest.raises(StartupError, match=variable) as refusal:
        settings_from(PUBLIC | mail | {variable: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "host", "origin"),
    [
        ("https://Fed.Example.org", "fed.example.org", "fed.example.org"),
        ("https://fed.example.org:443", "fed.example.org", "fed.example.org"),
        ("https://fed.example.org:8443", "fed.example.org", "fed.example.org:8443"),
        ("https://[2001:db8::1]", "[2001:db8::1]", "[2001:db8::1]"),
    ],
)
def test_the_public_address_sets_the_rest(settings_from, url, host, origin):
    settings = settings_from({"LEGION_URL": url})
    assert host in settings["ALLOWED_HOSTS"]
    assert settings["CSRF_TRUSTED_ORIGINS"] == [f"https://{origin}"]
    assert settings["SECURE_SSL_HOST"] == origin


def test_an_escaped_password_is_taken(settings_from):
    settings = settings_from({"DATABASE_URL": "postgres://ann:a%2Fb%23@127.0.0.1/legion"})
    assert settings["DATABASES"]["default"]["PASSWORD"] == "a/b#"


@pytest.mark.slow
def test_djangos_deployment_checks_are_clean_behind_https(tmp_path):
    printed = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", env=PUBLIC)
    assert "no issues (0 silenced)" in printed


def test_every_variable_is_in_the_manual():
    source = "".join(path.read_text() for path in (ROOT / "legion/settings").glob("*.py"))
    read = set(re.findall(r'(?:environ\.get|_listed)\("(\w+)"', source))
    manual = (ROOT / "docs/hosting/settings.md").read_text()
    compose = (ROOT / "docker-compose.yml").read_text()
    assert read >= set(WRONG)
    assert [name for name in read if f"| `{name}` |" not in manual or name not in compose] == []


@pytest.fixture
def refusal(tmp_path):
    def start(*arguments, **env):
        done = subprocess.run(
            [LEGION, "service", *arguments],
            env=user_environment({"LEGION_DATA": str(tmp_path / "data"), **env}),
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert done.returncode == 2, done.stderr
        [line] = done.stderr.splitlines()
        assert "hunter2" not in line
        return line

    return start


def test_a_service_needs_redis(refusal):
    assert "REDIS_URL must look like" in refusal("worker")
    with reserved_port() as closed:
        assert "REDIS_URL" in refusal("beat", REDIS_URL=f"redis://:hunter2@127.0.0.1:{closed}/0")


def test_a_service_names_what_stops_it(refusal, redis_server):
    redis = {"REDIS_URL": redis_server.url}
    assert "LEGION_URL must" in refusal("lab", LEGION_URL="fed.example.org", **redis)
    with reserved_port() as closed:
        database = f"postgres://ann:hunter2@127.0.0.1:{closed}/legion"
        assert "DATABASE_URL" in refusal("worker", DATABASE_URL=database, **redis)
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = str(taken.getsockname()[1])
        assert "already in use" in refusal("web", "--port", port, **redis)
