"""Installing needs no compiler on any common machine."""

import tomllib
from fnmatch import fnmatch

import pytest
from packaging.markers import Marker

from tests.production.compose import ROOT

LOCKED = {one["name"]: one for one in tomllib.loads((ROOT / "uv.lock").read_text())["package"]}


def needed_on(machine):
    legion = LOCKED["legion"]
    wanted, names = [*legion["dependencies"], *legion["dev-dependencies"]["dev"]], set()
    for one in wanted:
        if one["name"] in names or (
            "marker" in one and not Marker(one["marker"]).evaluate(machine)
        ):
            continue
        names.add(one["name"])
        package = LOCKED[one["name"]]
        wanted += package.get("dependencies", [])
        for extra in one.get("extra", []):
            wanted += package["optional-dependencies"][extra]
    return names


@pytest.mark.parametrize(
    ("system", "processor", "wheel"),
    [
        ("linux", "x86_64", "*manylinux*x86_64*"),
        ("linux", "aarch64", "*manylinux*aarch64*"),
        ("darwin", "arm64", "*macosx*arm64*"),
        ("win32", "AMD64", "*win_amd64*"),
        ("win32", "ARM64", "*win_arm64*"),
    ],
)
def test_every_library_has_a_wheel(system, processor, wheel):
    def has_wheel(name):
        files = [one["url"] for one in LOCKED[name].get("wheels", [])]
        fitting = ("*-any.whl", wheel, wheel.replace("macosx*arm64", "universal2"))
        return any(fnmatch(file, pattern) for file in files for pattern in fitting)

    needed = needed_on({"sys_platform": system, "platform_machine": processor})
    assert "pillow" in needed
    assert [name for name in needed if not has_wheel(name)] == []


@pytest.mark.slow
def test_without_libpq_only_postgresql_is_refused(serve, tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    env = {"PYTHONPATH": str(tmp_path)}
    assert serve(env=env).get("/").status == 200
    refused = serve(env=env | {"DATABASE_URL": "postgres://127.0.0.1:1/legion"}, wait=False)
    refused.wait_for("needs PostgreSQL's libpq")
    assert "Traceback" not in refused.output
