"""docker-compose.yml as Compose reads it, and the Caddyfile on loopback."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.server import PATIENCE
from tests.support.services import Process

ROOT = Path(__file__).parents[2]

# Caddy must make its own certificates, install them nowhere, and listen on loopback alone.
LOOPBACK_ONLY = """
\tlocal_certs
\tskip_install_trust
\tocsp_stapling off
\tauto_https disable_redirects
\tdefault_bind 127.0.0.1
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed.")


def run_compose_config(folder, **answers):
    """`docker compose config`, with `.env.example` filled in as the guide says."""
    lines = (ROOT / ".env.example").read_text().splitlines()
    filled = [line + answers.get(line.removesuffix("="), "") for line in lines]
    (folder / ".env").write_text("\n".join(filled) + "\n")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    return subprocess.run(
        [program("docker-compose"), "config"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "HOME": str(folder)},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def compose_services(folder, url):
    done = run_compose_config(folder, LEGION_URL=url, POSTGRES_PASSWORD="p/a?s@s")
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def caddy(folder, *, url, upstream, admin):
    """Not yet started. Its root certificate will be at `root_certificate(folder)`."""
    text = (ROOT / "Caddyfile").read_text()
    for theirs, ours in {
        "web:8000": upstream,
        "admin 127.0.0.1:2019": f"admin 127.0.0.1:{admin}{LOOPBACK_ONLY}",
        "lb_try_duration 15s": "lb_try_duration 1s",
    }.items():
        assert text.count(theirs) == 1
        text = text.replace(theirs, ours)
    (folder / "Caddyfile").write_text(text)
    command = [program("caddy"), "run", "--config", "Caddyfile", "--adapter", "caddyfile"]
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    return Process(command, folder / "log", env={"LEGION_URL": url, **homes})


def root_certificate(folder):
    return folder / "caddy/pki/authorities/local/root.crt"
