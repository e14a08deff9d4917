"""Finds the apps to test, and the files that go to the nodes with them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cluster.node import Parcel

SUFFIXES = {".apk", ".aab", ".apks", ".xapk", ".apkm"}
# On a node, in which no file of the user's may lie.
APP_FOLDER = ".capuchin-app"


class BadInput(Exception):
    pass


@dataclass(frozen=True)
class App:
    path: Path
    out: Path

    @property
    def path_on_node(self) -> str:
        return f"{APP_FOLDER}/{self.path.resolve().name}"

    def parcel(self) -> Parcel:
        if self.path.is_dir():
            return {
                f"{self.path_on_node}/{apk.name}": _read(apk) for apk in self.path.glob("*.apk")
            }
        splits = self.path.parent.glob("split_*.apk") if self.path.name == "base.apk" else []
        beside = {f"{APP_FOLDER}/{split.name}": _read(split) for split in splits}
        return {self.path_on_node: _read(self.path)} | beside


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise BadInput(f"cannot read {path}: it is not a file")
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error


def find_apps(path: Path, out: Path) -> list[App]:
    if not path.exists():
        raise BadInput(f"cannot read {path}: there is no such file or folder")
    if not path.is_dir() or (path / "base.apk").exists():
        return [App(path, out)]
    files = sorted(file for file in path.iterdir() if file.suffix in SUFFIXES)
    if not files:
        raise BadInput(f"{path} holds no app")
    return [App(file, out / file.name) for file in files]


def parcel_of(paths: Iterable[Path]) -> Parcel:
    """Keeps the paths as they were given, so that the options of the test find the files."""
    parcel: Parcel = {}
    for path in paths:
        if path.is_absolute() or ".." in path.parts or APP_FOLDER in path.parts:
            raise BadInput(f"--send must name a file or folder below the current one, not {path}")
        files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
        parcel |= {str(file): _read(file) for file in files}
    return parcel
