"""The command as a real process, with real pipes, terminals and signals."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

LEGION = [sys.executable, "-m", "legion"]
SHEETS = ["oph.txt", "citizen.txt"]

pytestmark = pytest.mark.usefixtures("folder")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


def run(*arguments, **environment):
    command = [*LEGION, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, timeout=120)


def test_version():
    assert run("--version").stdout.decode().strip() == f"legion {version('legion')}"


@pytest.mark.parametrize("arguments", [[], ["wrestle"]])
def test_no_known_command_is_wrong_usage(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"roll" in done.stderr


@pytest.mark.parametrize(
    "arguments", [["roll", *SHEETS], ["sheet", "oph.txt"], ["odds", *SHEETS, "--matches=5"]]
)
def test_the_engines_commands_import_neither_django_nor_celery(arguments):
    done = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "legion.engine.bout" in imported
    assert not imported & {"django", "celery"}


def test_two_jobs_print_what_one_does():
    one, two = (run("odds", *SHEETS, "--seed=s", "--matches=2500", f"--jobs={n}") for n in (1, 2))
    assert (two.returncode, two.stdout, two.stderr) == (0, one.stdout, b"")


def test_output_that_is_not_utf_8_spells_out_what_it_cannot_show():
    text = run("roll", "d.txt", "oph.txt", PYTHONIOENCODING="ascii")
    data = run("roll", "d.txt", "oph.txt", "--format=json", PYTHONIOENCODING="ascii")
    assert rb"\u2605" in text.stdout
    assert "Dōjō ★" in json.loads(data.stdout)["hp"]


def test_a_pipe_gets_utf_8_whatever_the_locale():
    done = run("sheet", "d.txt", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    assert "Dōjō ★".encode() in done.stdout


@posix_only
def test_a_reader_that_has_gone_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [*LEGION, "roll", "--card", "card.json"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=120)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_long_run_shows_progress_at_a_terminal_and_stops_on_ctrl_c(jobs):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    process = subprocess.Popen(
        [*LEGION, "odds", *SHEETS, "--matches=1000000", f"--jobs={jobs}"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        # A test run in the background would otherwise pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    with process, os.fdopen(screen, "rb", buffering=0) as display:
        while b"/1000000" not in shown:
            shown += display.read(4096)
        os.killpg(process.pid, signal.SIGINT)
        while b"Interrupted." not in shown:
            shown += display.read(4096)
        assert process.stdout.read() == b""
    assert process.returncode == 130
    assert b"Traceback" not in shown


def test_manage_is_handed_even_the_help_option():
    done = run("manage", "--help", "--data", "data")
    assert done.returncode == 0
    assert b"migrate" in done.stdout
