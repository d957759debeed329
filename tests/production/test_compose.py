"""The Compose file, and each of its commands run for real. No container is started."""

import gzip
import re
import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from league.lab.studies.match_odds import MATCH_ODDS, match_odds_inputs
from legion.core.middleware import MAX_REQUEST_BYTES
from legion.engine.bout_json import bout_to_json
from legion.ops import heartbeats
from legion.serving.services import checking
from tests.production.compose import (
    caddy,
    compose_services,
    program,
    root_certificate,
    run_compose_config,
)
from tests.production.visitor import Visitor
from tests.support.bouts import bout_of
from tests.support.postgres import connect
from tests.support.server import LEGION, PATIENCE, manage, user_environment, wait_until
from tests.support.services import Process, reserved_port

BACKGROUND = ("worker", "lab", "beat")
ASK_THE_LAB = """
from league.lab.runs import start_run
from league.lab.studies.match_odds import MATCH_ODDS
start_run(actor=None, study=MATCH_ODDS, inputs={!r})
"""


@pytest.mark.parametrize("given", ["LEGION_URL", "POSTGRES_PASSWORD"])
def test_neither_the_address_nor_the_password_has_a_default(tmp_path, given):
    done = run_compose_config(tmp_path, **{given: "something"})
    assert done.returncode != 0
    assert "Set it in .env" in done.stderr


def test_only_caddy_is_public_and_everything_looks_after_itself(tmp_path):
    services = compose_services(tmp_path, "https://fed.example.org")
    assert set(services) == {"web", *BACKGROUND, "postgres", "redis", "caddy"}
    assert {name for name, service in services.items() if service.get("ports")} == {"web", "caddy"}
    assert all("127.0.0.1" in str(port) for port in services["web"]["ports"])
    for service in services.values():
        assert service["restart"] == "unless-stopped"
        assert service["logging"]["options"]["max-size"]
    for name in BACKGROUND:
        assert services[name]["volumes"] == services["web"]["volumes"]


def test_a_container_and_the_staff_page_agree_on_what_silence_is():
    assert checking.SILENCE == heartbeats.SILENCE


class NativeStack:
    """The services, with loopback ports for their own and a folder for their volume."""

    def __init__(self, folder, database_url, cleanup):
        self.folder, self.database_url, self._cleanup = folder, database_url, cleanup
        web, redis, admin, https = (cleanup.enter_context(reserved_port()) for _ in range(4))
        self.web_port, self.url = web, f"https://localhost:{https}"
        self._services = compose_services(folder, self.url)
        self._admin = admin
        self._swaps = {
            "0.0.0.0": "127.0.0.1",
            "8000": str(web),
            "6379": str(redis),
            "5432": str(urlsplit(database_url).port),
            "http://127.0.0.1:2019/config/": f"http://127.0.0.1:{admin}/config/",
        }
        self.settings = self._services["web"]["environment"] | {
            "DATABASE_URL": database_url,
            "REDIS_URL": f"redis://127.0.0.1:{redis}/0",
            "TRUSTED_PROXIES": "127.0.0.1",
            "LEGION_DATA": str(folder / "data"),
        }

    def start(self, name):
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        if name == "caddy":
            upstream = f"127.0.0.1:{self.web_port}"
            process = caddy(folder, url=self.url, upstream=upstream, admin=self._admin)
        else:
            command = self._native(self._services[name]["command"])
            command += ["--bind", "127.0.0.1", "--port", self._swaps["6379"]] * (name == "redis")
            process = Process(command, folder / "log", env=user_environment(self.settings))
        self._cleanup.callback(lambda: print(f"--- {name}\n{process.output}"))
        self._cleanup.callback(process.kill)
        return process.start()

    def start_until_healthy(self, name):
        process = self.start(name)
        process.wait_until(lambda: self.is_healthy(name), f"{name} to be healthy")
        return process

    def is_healthy(self, name):
        form, *command = self._services[name]["healthcheck"]["test"]
        assert form == "CMD"
        env = user_environment(self.settings)
        done = subprocess.run(self._native(command), env=env, capture_output=True, timeout=PATIENCE)
        assert b"Traceback" not in done.stderr
        return done.returncode == 0

    def visitor(self, address="127.0.0.1"):
        return Visitor(self.url, root_certificate(self.folder / "caddy"), address)

    def read(self, query):
        with connect(self.database_url) as database:
            return database.execute(query).fetchone()[0]

    def _native(self, command):
        name, *arguments = command
        found = LEGION if name == "legion" else program(name)
        return [found, *(self._swaps.get(argument, argument) for argument in arguments)]


@pytest.fixture
def stack(postgres_server, tmp_path):
    with ExitStack() as cleanup:
        yield NativeStack(tmp_path, postgres_server.new_database(), cleanup)


def test_every_service_runs_by_its_own_command_and_check(stack, postgres_server):
    assert stack.is_healthy("postgres")
    assert not any(map(stack.is_healthy, ("redis", "web", "caddy")))
    stack.start_until_healthy("redis")

    # Started together on an empty database, they must not migrate over each other.
    running = {name: stack.start(name) for name in ("web", "worker", "beat")}
    running["web"].wait_for("/found/")
    for name in ("worker", "beat"):
        running[name].wait_for("service is ready")
    for name, process in running.items():
        process.wait_until(lambda name=name: stack.is_healthy(name), f"{name} to be healthy")
    stack.start_until_healthy("caddy")
    wait_until(stack.visitor().is_answered, "Caddy's certificate")

    found_the_league(stack, running["web"].output)
    roll_as_two_visitors(stack)
    fetch_a_stylesheet(stack)
    send_too_much(stack)
    running["lab"] = answer_through_the_lab(stack)

    assert [process.stop() for process in running.values()] == [0] * 4
    assert not any("Traceback" in process.output for process in running.values())
    assert not stack.is_healthy("web")
    gone = stack.visitor().ask("/")
    assert (gone.status, b"reload it in a minute" in gone.content) == (503, True)
    stack.read("UPDATE ops_heartbeat SET at = at - interval '61 seconds' RETURNING part")
    assert not any(map(stack.is_healthy, BACKGROUND))
    postgres_server.stop()
    assert not stack.is_healthy("postgres")


def found_the_league(stack, printed):
    path = re.search(rf"^{stack.url}(/found/\w+/)$", printed, re.MULTILINE)[1]
    founder = stack.visitor()
    page = founder.ask(path)
    assert f'value="{stack.url}/"'.encode() in page.content
    assert "max-age=15552000" in page.headers["Strict-Transport-Security"]
    answers = {"name": "Fed", "time_zone": "UTC", "username": "ann", "password": "top rope elbow"}
    assert founder.send_form(path, answers).status == 302
    assert founder.cookies["sessionid"]["secure"]
    assert founder.cookies["csrftoken"]["secure"]

    direct = HTTPConnection("127.0.0.1", stack.web_port, timeout=PATIENCE)
    direct.request("GET", "/login/")
    assert direct.getresponse().headers["Location"] == f"{stack.url}/login/"
    direct.close()


def roll_as_two_visitors(stack):
    def limits_in_use():
        return stack.read("SELECT count(DISTINCT key) FROM core_attempt")

    one, other = stack.visitor("127.0.0.2"), stack.visitor("127.0.0.3")
    match = one.book_exhibition()
    at_first = limits_in_use()
    one.book_exhibition(headers={"X-Forwarded-For": "192.0.2.7"}, chunked=True)
    assert limits_in_use() == at_first
    other.book_exhibition()
    assert limits_in_use() == at_first + 1
    wait_until(lambda: one.ask(f"/api/v1/matches/{match}/transcript/").status == 200, "the roll")


def fetch_a_stylesheet(stack):
    visitor = stack.visitor()
    path = re.search(r'"(/static/\w+/css/theme.css)"', visitor.ask("/").content.decode())[1]
    sheet = visitor.ask(path, headers={"Accept-Encoding": "gzip"})
    assert b"@font-face" in gzip.decompress(sheet.content)
    assert "immutable" in sheet.headers["Cache-Control"]


def send_too_much(stack):
    too_much = b"x" * (MAX_REQUEST_BYTES + 1)
    for body in (too_much, iter([too_much])):
        refused = stack.visitor().ask("/exhibition/", body)
        assert (refused.status, b"32 MB" in refused.content) == (413, True)


def answer_through_the_lab(stack):
    inputs = match_odds_inputs(bout_to_json(bout_of("A", "B")), 200)
    manage(stack.folder / "data", "shell", "-c", ASK_THE_LAB.format(inputs), env=stack.settings)
    assert not stack.is_healthy("lab")
    assert stack.read("SELECT count(taken_at) FROM lab_step") == 0  # the other worker leaves it
    lab = stack.start("lab")
    result = lab.wait_until(lambda: stack.read("SELECT result FROM lab_run"), "the Lab's answer")
    assert result == MATCH_ODDS.complete(inputs)
    lab.wait_until(lambda: stack.is_healthy("lab"), "the Lab to be healthy")
    return lab


@pytest.mark.slow
def test_legion_serve_works_behind_caddy_too(serve, tmp_path):
    with reserved_port() as https, reserved_port() as admin:
        url = f"https://localhost:{https}"
        server = serve(env={"LEGION_URL": url})
        assert f"{url}/found/" in server.output
        proxy = caddy(tmp_path, url=url, upstream=urlsplit(server.url).netloc, admin=admin)
        try:
            visitor = Visitor(url, root_certificate(tmp_path))
            proxy.start().wait_until(visitor.is_answered, "Caddy's certificate")
            assert visitor.book_exhibition()
        finally:
            proxy.kill()
