"""Legion installed away from its checkout. These need a package index: `pytest -m install`."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.serving.visiting import book_exhibition, listed_matches, wait_for_roll

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], cwd=CHECKOUT, check=True, timeout=900)


def built_wheel(folder):
    uv("build", "--out-dir", folder)  # by way of the source archive, so that is checked too
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_serves_the_demo_with_all_its_files(source, serve, tmp_path):
    venv, locked = tmp_path / "venv", tmp_path / "locked.txt"
    uv("export", "--frozen", "--no-hashes", "--no-emit-project", "--output-file", locked)
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraints", locked, source(tmp_path / "dist"))

    server = serve("--demo", command=[venv / "bin" / "legion"])
    assert listed_matches(server)["count"] > 0
    match = book_exhibition(server)  # between two of the example sheets
    wait_for_roll(server, match)

    to_fetch = ["/", "/exhibition/", "/rules/", "/moves/", "/matches/", f"/matches/{match}/"]
    to_fetch.append("/help/handlers/")
    for path in to_fetch:
        reply = server.get(path)
        assert reply.status == 200, path
        links = re.findall(r'"(/static/[^"]+|\.\./[^"]+)"', reply.text)
        if not path.endswith(".js"):
            to_fetch += {urljoin(path, link) for link in links} - set(to_fetch)
    assert {".css", ".js", ".ttf"} <= {Path(path).suffix for path in to_fetch}
    assert server.stop() == 0
