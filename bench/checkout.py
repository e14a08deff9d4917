"""The programs and runtimes of this checkout and of the release, built when first asked for."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bench.errors import BadInputError

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"

# The last release that can build the stock runtime.
RELEASE = "c6c216e"


@dataclass(frozen=True)
class Build:
    """A runtime, and the programs that can drive it."""

    programs: Path
    runtime: Path


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        raise BadInputError(f"{command[0]} ended with status {result.returncode}")
    return result.stdout.strip()


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "capuchin"
    return Path(os.environ.get("CAPUCHIN_CACHE") or usual)


@cache
def current() -> Build:
    output_of(ROOT / "scripts/build", "tests")
    return Build(BUILD / "bin", BUILD / "runtime")


def release_sources() -> Path:
    """The release's files, from this checkout's history. They appear by one rename."""
    folder = cache_folder() / f"release-{RELEASE}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            archive = Path(name) / "release.tar"
            output_of("git", "-C", ROOT, "archive", "--prefix=release/", "-o", archive, RELEASE)
            output_of("tar", "-xf", archive, "-C", name)
            (Path(name) / "release").rename(folder)
    return folder


@cache
def release(goal: str = "tests") -> Build:
    """The goal is that of scripts/build. Only `tests` has the programs that record and replay."""
    sources = release_sources()
    output_of(sources / "scripts/build", goal)
    return Build(sources / "build/bin", sources / "build/runtime")


@cache
def stock() -> Build:
    """Only the release's programs speak its protocol and translate for it."""
    programs, sources = release().programs, release_sources()
    runtime = sources / "build/stock"
    its_jdk = output_of(sources / "scripts/jdk")
    jars = output_of(sources / "scripts/jars", "runtime")
    output_of(sources / "android/build", "--stock", its_jdk, jars, runtime)
    return Build(programs, runtime)


def program(name: str) -> Path:
    return current().programs / name


def jdk() -> Path:
    return Path(output_of(ROOT / "scripts/jdk"))
