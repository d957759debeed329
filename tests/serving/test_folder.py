from concurrent.futures import ThreadPoolExecutor

import pytest

from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder


def test_the_demo_and_a_real_league_have_different_default_folders(monkeypatch):
    monkeypatch.delenv("LEGION_DATA")
    league, demo = DataFolder.choose().path, DataFolder.choose(demo=True).path
    assert (league.name, demo.name) == ("legion", "legion-demo")


def test_a_given_folder_comes_before_the_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEGION_DATA", "from env")
    assert DataFolder.choose().path == tmp_path / "from env"
    assert DataFolder.choose("given").path == tmp_path / "given"


def test_an_empty_name_does_not_fall_back_on_the_real_league():
    with pytest.raises(StartupError, match="name of a folder"):
        DataFolder.choose("")


def test_the_systems_own_litter_does_not_make_a_folder_foreign(tmp_path):
    for name in (".DS_Store", "desktop.ini", "lost+found"):
        (tmp_path / name).touch()
    DataFolder(tmp_path).claim()
    assert (tmp_path / ".legion").exists()


def test_racing_starts_agree_on_a_key_that_no_other_folder_has(tmp_path_factory):
    one, other = (DataFolder(tmp_path_factory.mktemp("data")) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        [key] = set(pool.map(DataFolder.secret_key, [one] * 4))
    assert key != other.secret_key()


def test_an_emptied_key_file_is_refused(tmp_path):
    (tmp_path / "secret-key").write_text("\n")
    with pytest.raises(StartupError, match="secret-key is empty"):
        DataFolder(tmp_path).secret_key()
