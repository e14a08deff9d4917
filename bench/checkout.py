"""The programs and runtimes of this checkout, built when a benchmark first asks for them."""

import os
import subprocess
from functools import cache
from pathlib import Path

from bench.errors import BadInputError

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        raise BadInputError(f"{command[0]} ended with status {result.returncode}")
    return result.stdout.strip()


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "capuchin"
    return Path(os.environ.get("CAPUCHIN_CACHE") or usual)


@cache
def fast_runtime() -> Path:
    output_of(ROOT / "scripts/build", "tests")
    return BUILD / "runtime"


@cache
def stock_runtime() -> Path:
    jars = output_of(ROOT / "scripts/jars", "runtime")
    output_of(ROOT / "android/build", "--stock", jdk(), jars, BUILD / "stock")
    return BUILD / "stock"


def program(name: str) -> Path:
    fast_runtime()
    return BUILD / "bin" / name


def jdk() -> Path:
    return Path(output_of(ROOT / "scripts/jdk"))
