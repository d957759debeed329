"""What stops the server from starting is told in one line, with exit status 2."""

import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import PATIENCE, make_tables
from tests.wording import Says

pytestmark = pytest.mark.slow


@pytest.fixture
def refusal(serve):
    def start(*arguments, **options):
        server = serve(*arguments, wait=False, **options)
        assert server.process.wait(PATIENCE) == 2, server.output
        [line] = server.output.splitlines()
        return line

    return start


def test_a_port_in_use(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert refusal("--port", str(port)) == Says(port, "in use")


def test_a_bad_host(refusal):
    assert "Can't listen on 'no..host'" in refusal("--host", "no..host")


@pytest.mark.parametrize("port", ["65536", "-1", "eighty"])
def test_a_bad_port(serve, port):
    server = serve("--port", port, wait=False)
    assert server.process.wait(PATIENCE) == 2
    assert server.output == Says("port", "0 to 65535")


def test_a_folder_that_cannot_be_made(refusal, tmp_path):
    (tmp_path / "file").touch()
    assert refusal(data=tmp_path / "file" / "data") == Says("can't write", "data folder")
    assert refusal(data=tmp_path / "file") == Says("a file", "not a folder")


def test_a_folder_of_other_things_which_is_left_as_it_was(refusal, tmp_path):
    (tmp_path / "novel.txt").touch()
    assert "other things, such as 'novel.txt'" in refusal(data=tmp_path)
    assert [entry.name for entry in tmp_path.iterdir()] == ["novel.txt"]


def test_a_folder_that_another_server_is_using(serve, refusal):
    first = serve()
    assert "Another Legion server is using" in refusal(data=first.data)
    assert first.get("/healthz").status == 200


def test_a_damaged_database(refusal, tmp_path):
    (tmp_path / "legion.sqlite3").write_text("Not a database at all. " * 100)
    assert "file is not a database" in refusal(data=tmp_path)


def test_a_database_from_a_newer_release(refusal, tmp_path):
    make_tables(tmp_path)
    with closing(sqlite3.connect(tmp_path / "legion.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) "
            "VALUES ('matches', '9999_future', '2040-01-01')"
        )
    line = refusal(data=tmp_path)
    assert "newer release" in line
    assert "matches.9999_future" in line


@pytest.mark.parametrize("variable", ["DATABASE_URL", "REDIS_URL"])
def test_a_malformed_setting_whose_password_is_not_repeated(refusal, variable):
    line = refusal(env={variable: "user:hunter2@127.0.0.1"})
    assert f"{variable} must look like" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("variable", "url", "words"),
    [
        ("DATABASE_URL", "postgres://legion@127.0.0.1:{}/legion", "Can't open the database"),
        ("REDIS_URL", "redis://127.0.0.1:{}/0", "Can't reach the Redis server"),
    ],
)
def test_a_service_that_is_down(refusal, closed_port, variable, url, words):
    assert words in refusal(env={variable: url.format(closed_port)})
