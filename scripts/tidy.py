"""Runs clang-tidy on the project's sources, but not again on those that it has found clean.

A result is kept under the hash of the preprocessed source, the compiler's options, the
configuration and the tool's version. The checkout's path is left out, so clones share results.
"""

import argparse
import hashlib
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-19"


@dataclass(frozen=True)
class Unit:
    file: Path
    directory: Path
    command: list[str]  # without its output file


@dataclass(frozen=True)
class Result:
    unit: Unit
    cached: bool
    complaints: str | None


def read_units(root: Path, build: Path) -> list[Unit]:
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if file.is_relative_to(root) and not file.is_relative_to(build):
            command = shlex.split(entry["command"])
            output = command.index("-o")
            del command[output : output + 2]
            units[file] = Unit(file, Path(entry["directory"]), command)
    return list(units.values())


@dataclass(frozen=True)
class Checker:
    root: Path
    build: Path
    cache: Path
    version: bytes

    def key(self, unit: Unit) -> str:
        # Comments and macros stay in, because checks read them, and NOLINT is a comment.
        source = subprocess.run(
            [*unit.command, "-E", "-C", "-fdirectives-only"],
            cwd=unit.directory,
            capture_output=True,
            check=False,
        )
        configs = [folder / ".clang-tidy" for folder in unit.file.parents]
        parts = [self.version, "\0".join(unit.command).encode(), source.stdout, source.stderr]
        parts += [config.read_bytes() for config in configs if config.exists()]
        text = b"\0".join(parts)
        text = text.replace(bytes(self.build), b"BUILD").replace(bytes(self.root), b"ROOT")
        return hashlib.sha256(text).hexdigest()

    def check(self, unit: Unit) -> Result:
        key = self.key(unit)
        if (self.cache / key).exists():
            return Result(unit, cached=True, complaints=None)
        tidy = subprocess.run(
            [TIDY, "--quiet", "-p", self.build, unit.file],
            cwd=self.root,  # It takes the header filter from the working folder's configuration.
            capture_output=True,
            text=True,
            check=False,
        )
        if tidy.returncode != 0:
            return Result(unit, cached=False, complaints=tidy.stdout + tidy.stderr)
        if self.key(unit) == key:  # It may have been edited meanwhile.
            (self.cache / key).touch()
        return Result(unit, cached=False, complaints=None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("root", "build", "cache"):
        parser.add_argument(f"--{folder}", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    units = read_units(options.root, options.build)
    if not units:
        sys.exit(f"{options.build} compiles nothing under {options.root}")
    options.cache.mkdir(parents=True, exist_ok=True)
    # Later lines name the processor, which does not matter.
    version = subprocess.check_output([TIDY, "--version"]).splitlines()[0]
    checker = Checker(options.root, options.build, options.cache, version)

    cached = failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for number, result in enumerate(pool.map(checker.check, units), 1):
            cached += result.cached
            if not result.cached:
                name = result.unit.file.relative_to(options.root)
                print(f"[{number}/{len(units)}] {name}", flush=True)
            if result.complaints is not None:
                failed += 1
                print(result.complaints, flush=True)
    print(f"clang-tidy: {len(units)} files, {cached} known to be clean, {failed} with complaints")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
