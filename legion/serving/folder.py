"""The data folder: a league's database, uploads and secret key. Imports no Django."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from legion.core.disk import whole_or_not_at_all
from legion.serving.errors import StartupError

# What an operating system leaves in a folder that its owner would call empty.
_LITTER = {"lost+found", "desktop.ini", "Thumbs.db"}


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def choose(cls, given: str | None = None, *, demo: bool = False) -> Self:
        """The folder given, else `LEGION_DATA`, else the user's own (the demo has another)."""
        if given is not None and not given.strip():
            raise StartupError("--data needs the name of a folder.")
        if named := given or os.environ.get("LEGION_DATA"):
            # A Path would raise on a ~name that is no user's, or on a loop of links.
            return cls(Path(os.path.realpath(os.path.expanduser(named))))  # noqa: PTH111
        return cls(user_data_path("legion-demo" if demo else "legion", appauthor=False))

    @property
    def database(self) -> Path:
        return self.path / "legion.sqlite3"

    @property
    def media(self) -> Path:
        return self.path / "media"

    @property
    def _key_file(self) -> Path:
        return self.path / "secret-key"

    @property
    def _marker(self) -> Path:
        return self.path / ".legion"

    @property
    def _server_lock(self) -> Path:
        return self.path / ".server.lock"

    def claim(self) -> None:
        """Make the folder, or check that it is Legion's own or empty, and can be written to."""
        with self._explaining_errors():
            if self.path.exists() and not self.path.is_dir():
                raise StartupError(f"The data folder {self.path} is a file, not a folder.")
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if stranger := self._foreign_entry():
                raise StartupError(
                    f"{self.path} is not a Legion data folder: it holds other things, such as "
                    f"{stranger!r}. Choose a new or empty folder with --data."
                )
            self._marker.touch()
            tempfile.TemporaryFile(dir=self.path, prefix=".").close()

    def activate(self) -> None:
        """Claim the folder and point Django at it, here and in child processes."""
        self.claim()
        os.environ["LEGION_DATA"] = str(self.path)
        # Overridden, since the shell may still name the settings of some other Django project.
        os.environ["DJANGO_SETTINGS_MODULE"] = "legion.settings"

    def secret_key(self) -> str:
        """This league's key, made on first use and readable by its owner alone."""
        with self._explaining_errors(), FileLock(self.path / ".secret-key.lock"):
            if not self._key_file.exists():
                with whole_or_not_at_all(self._key_file) as file:
                    file.write(f"{secrets.token_urlsafe(50)}\n".encode())
            key = self._key_file.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not key:
            raise StartupError(
                f"{self._key_file} is empty. Delete it to get a new key, which logs everyone out."
            )
        return key

    @contextmanager
    def reserved(self) -> Iterator[None]:
        """Keep other servers out. The system frees the lock however the process ends."""
        lock = FileLock(self._server_lock)
        with self._explaining_errors():
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise self._in_use() from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def shared(self) -> Iterator[None]:
        """For services, which use the folder together, but never while it is `reserved`."""
        import fcntl  # not on Windows, and nor are the services

        with self._explaining_errors():
            lock = self._server_lock.open("a")
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                raise self._in_use() from None
            yield

    def _in_use(self) -> StartupError:
        return StartupError(
            f"Another Legion server is using {self.path}. "
            "Stop it, or choose another folder with --data."
        )

    def _foreign_entry(self) -> str | None:
        names = {entry.name for entry in self.path.iterdir()}
        # A copy of a data folder may well have left its hidden files behind.
        if names & {self._marker.name, self.database.name, self._key_file.name}:
            return None
        return min((name for name in names - _LITTER if not name.startswith(".")), default=None)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StartupError(
                f"Can't write in the data folder {self.path}: {error.strerror or error}."
            ) from error
