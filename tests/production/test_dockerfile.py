"""The Dockerfile's own installing steps, outside Docker.

Without the tests' libraries beside it, Legion shows whether it has declared all that it needs.
"""

import re
import shlex
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.production.compose import ROOT
from tests.serving.visiting import book_exhibition
from tests.support.server import Server, user_environment

pytestmark = pytest.mark.install


def copy(names, source):
    for name in names:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, source)


def test_what_it_installs_rolls_a_match(tmp_path, service, postgres_server, redis_server):
    source, installed = tmp_path / "source", tmp_path / "installed"
    source.mkdir()
    everything = re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    env = user_environment({"UV_PROJECT_ENVIRONMENT": str(installed), "UV_PYTHON": sys.executable})
    build_stage = (ROOT / "Dockerfile").read_text().split("\nFROM ")[0]
    for line in build_stage.splitlines():
        match line.split():
            case ["COPY", *names, _]:
                copy(everything if names == ["."] else names, source)
            case ["RUN", "uv", *_]:
                subprocess.run(shlex.split(line)[1:], cwd=source, env=env, check=True, timeout=600)
    shutil.rmtree(source)  # as the second stage leaves it behind

    settings = {
        "DATABASE_URL": postgres_server.new_database(),
        "REDIS_URL": redis_server.url,
        "LEGION_DATA": str(tmp_path / "data"),
    }
    options = {"env": settings, "command": [installed / "bin/legion"]}
    web = service("web", "--port", "0", **options)
    for started in [service(name, **options) for name in ("worker", "lab", "beat")]:
        started.wait_for("service is ready")
    web.wait_for("/found/")
    site = SimpleNamespace(url=re.search(r"running at (\S+)/", web.output)[1])

    def answers(path):
        try:
            return Server.get(site, path).status == 200
        except ConnectionError:
            return False

    web.wait_until(lambda: answers("/healthz"), "the site")
    assert answers("/static/css/theme.css")
    match = book_exhibition(site)
    web.wait_until(lambda: answers(f"/api/v1/matches/{match}/transcript/"), "the roll")
