"""The health page, while real workers, a real beat and a real Redis are stopped and started."""

import html
import re
import time
from urllib.request import Request, urlopen

import pytest

from tests.support.postgres import connect
from tests.support.server import PATIENCE, manage, wait_until

pytestmark = pytest.mark.slow

LOG_IN = """
from django.test import Client
from roster.accounts.models import Handler, Role
client = Client()
client.force_login(Handler.objects.create_user("booker", role=Role.BOOKER))
print(client.cookies["sessionid"].value)
"""


def test_each_part_turns_red_by_itself(service, redis_server, postgres_server, tmp_path):
    database = postgres_server.new_database()
    env = {"DATABASE_URL": database, "REDIS_URL": redis_server.url, "LEGION_DATA": str(tmp_path)}
    web = service("web", "--port", "0", env=env)
    url = web.wait_until(lambda: re.search(r"http://127.0.0.1:\d+", web.output), "its address")[0]
    session = manage(tmp_path, "shell", "-v0", "-c", LOG_IN, env=env).strip()

    def read(path):
        request = Request(url + path, headers={"Cookie": f"sessionid={session}"})
        with urlopen(request, timeout=PATIENCE) as reply:
            return html.unescape(reply.read().decode())

    def wait_for_red(*parts):
        def red():
            time.sleep(0.5)  # between looks, to leave the processor to the services
            return re.findall(r'class="unwell">\s*<h3>(.*?) <', read("/office/health/"))

        wait_until(lambda: red() == list(parts), f"just {parts} to be red")

    def let_a_minute_pass():
        with connect(database) as postgres:
            postgres.execute("UPDATE ops_heartbeat SET at = at - interval '61 seconds'")

    wait_for_red("The worker", "The scheduler", "The Lab's worker", "The sweep")
    worker, beat, _ = (service(name, env=env) for name in ("worker", "beat", "lab"))
    wait_for_red()
    assert read("/healthz/all") == "ok\n"

    # Celery gives up a worker that loses Redis in mid-task, and the Lab's is meant to live.
    wait_until(lambda: "Up to date" in read("/office/health/"), "the first backup")
    wait_until(lambda: not redis_server.client.exists("lab", "unacked"), "the Lab to be idle")
    worker.kill()
    redis_server.stop()
    let_a_minute_pass()
    wait_for_red("The worker", "Redis")
    assert "no sign of the worker," in read("/")

    redis_server.start()
    beat.stop()
    let_a_minute_pass()
    worker.start()
    wait_for_red("The scheduler")


def test_legion_serve_beats_for_all_its_parts(serve, database_env):
    server = serve(env=database_env)
    wait_until(lambda: server.get("/healthz/all").status == 200, "every part to be heard from")
