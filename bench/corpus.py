"""The lists that say which apps to run, and which crashes they are known to have."""

import csv
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.errors import BadInputError


@dataclass(frozen=True)
class KnownCrash:
    frame: str  # the first frame in the app: "org.example.Edit.save(Edit.java:41)"
    exception: str
    group: str  # "scored", "trace" or "other"; they are counted apart
    of_themis: bool = False


@dataclass(frozen=True)
class App:
    id: str
    suites: tuple[str, ...]
    sha256: str
    package: str
    known_crashes: tuple[KnownCrash, ...]

    def apk(self, folder: Path) -> Path:
        return folder / f"{self.id}.apk"


def read_rows(path: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        reader = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        rows = list(reader)
    except (OSError, UnicodeError, csv.Error) as error:
        raise BadInputError(f"cannot read {path}: {error}") from error
    missing = [column for column in columns if column not in (reader.fieldnames or ())]
    if missing:
        raise BadInputError(f"{path} lacks the columns {', '.join(missing)}")
    return rows


def read_known_crashes(path: Path) -> dict[str, list[KnownCrash]]:
    """By app. A bug that is no crash, or has no frame to know it by, is left out."""
    crashes: dict[str, list[KnownCrash]] = {}
    for row in read_rows(path, ("id", "kind", "scored", "exception", "top_app_frame", "evidence")):
        if row["kind"] != "crash" or not row["top_app_frame"]:
            continue
        unscored = "trace" if row["evidence"] == "trace" else "other"
        group = "scored" if row["scored"] == "yes" else unscored
        of_themis = "themis" in row.get("source", "")
        crash = KnownCrash(row["top_app_frame"], row["exception"], group, of_themis)
        crashes.setdefault(row["id"], []).append(crash)
    return crashes


def read_apps(path: Path, known_bugs: Path | None) -> list[App]:
    crashes = read_known_crashes(known_bugs) if known_bugs else {}
    apps: dict[str, App] = {}
    for row in read_rows(path, ("id", "suites", "sha256", "package")):
        name = row["id"]
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise BadInputError(f"{path}: the id {name!r} cannot name a file")
        if name in apps:
            raise BadInputError(f"{path} lists {name} twice")
        suites = tuple(suite for suite in row["suites"].split(",") if suite)
        apps[name] = App(name, suites, row["sha256"], row["package"], tuple(crashes.get(name, ())))
    return list(apps.values())


def select(apps: list[App], suites: Sequence[str], ids: Sequence[str]) -> list[App]:
    """The apps of any of the suites, and those named. With neither, all."""
    for suite in suites:
        if not any(suite in app.suites for app in apps):
            raise BadInputError(f"the list has no suite {suite!r}")
    for name in ids:
        if not any(name == app.id for app in apps):
            raise BadInputError(f"the list has no app {name!r}")
    if not apps:
        raise BadInputError("the list has no apps")
    if not suites and not ids:
        return apps
    return [app for app in apps if app.id in ids or set(app.suites) & set(suites)]


def check_apk(app: App, folder: Path) -> None:
    path = app.apk(folder)
    try:
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error
    if digest != app.sha256:
        raise BadInputError(f"{path} is not the APK in the list: its SHA-256 differs")
