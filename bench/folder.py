"""The folder of results. An app counts as done once its result.json is there."""

import fcntl
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from bench.corpus import App
from bench.errors import BadInputError
from bench.results import Result, restore_result

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    """All that bears on the figures. The choice of apps does not, so a later run may add some."""

    program: str
    time: str | None
    events: int | None
    seed: int
    strategy: str | None
    parallel: int
    timeout: float
    actions: str | None = None
    without: str | None = None
    jobs: int | None = 1  # nothing for the program's own choice

    def differences(self, other: "Settings") -> list[str]:
        theirs = asdict(other)
        return [
            f"--{name} {value}, then {theirs[name]}"
            for name, value in asdict(self).items()
            if value != theirs[name]
        ]


def load_json(path: Path, parse: Callable[[Any], T]) -> T:
    try:
        return parse(json.loads(path.read_text(encoding="utf-8")))
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadInputError(f"{path} is damaged: {error!r}") from error


class ResultFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def of_app(self, app: App) -> Path:
        return self.path / "apps" / app.id

    def settings(self) -> Settings:
        return load_json(self.path / "settings.json", lambda data: Settings(**data))

    def results(self) -> list[Result]:
        files = sorted(self.path.glob("apps/*/result.json"))
        return [load_json(file, restore_result) for file in files]

    def save(self, result: Result) -> None:
        self.write(f"apps/{result.app.id}/result.json", json.dumps(asdict(result), indent=2))

    def write(self, name: str, text: str) -> None:
        """However the command ends, the file is whole or absent."""
        partial = self.path / f"{name}.part"
        partial.write_text(text + "\n", encoding="utf-8")
        partial.replace(self.path / name)

    @contextmanager
    def claim(self, settings: Settings) -> Iterator[None]:
        """Keeps other runs out, and refuses a folder that holds anything but like results."""
        self.path.mkdir(parents=True, exist_ok=True)
        lock_path = self.path / ".lock"
        if not lock_path.exists() and any(self.path.iterdir()):
            raise BadInputError(f"{self.path} holds other files; choose another --out")
        with lock_path.open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise BadInputError(f"another run is using {self.path}") from error
            if not (self.path / "settings.json").exists():
                self.write("settings.json", json.dumps(asdict(settings), indent=2))
            elif differences := self.settings().differences(settings):
                raise BadInputError(
                    f"{self.path} holds results of other settings ({'; '.join(differences)}); "
                    "choose another --out"
                )
            yield

    def remaining(self, apps: list[App]) -> list[App]:
        done = {result.app.id: result.app for result in self.results()}
        for app in apps:
            if done.get(app.id, app) != app:
                raise BadInputError(
                    f"{self.path} holds a result of {app.id} for another APK, other suites or "
                    "other known bugs; choose another --out"
                )
        return [app for app in apps if app.id not in done]
