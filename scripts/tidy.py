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

TIDY = [str(Path(__file__).with_name("conda-tool")), "clang-tidy"]


@dataclass(frozen=True)
class Unit:
    file: Path
    directory: Path
    command: list[str]  # without its output file and precompiled header


@dataclass(frozen=True)
class Result:
    unit: Unit
    cached: bool
    complaints: str | None


def read_units(root: Path, build: Path) -> dict[Path, Unit]:
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if file.is_relative_to(root) and not file.is_relative_to(build):
            command = shlex.split(entry["command"])
            # Clang cannot read GCC's precompiled header, which also hides a missing #include.
            for option in {"-o", "-include"}.intersection(command):
                at = command.index(option)
                del command[at : at + 2]
            units[file] = Unit(file, Path(entry["directory"]), command)
    return units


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
        options = [part for part in unit.command[1:] if part not in ("-c", str(unit.file))]
        tidy = subprocess.run(
            [*TIDY, "--quiet", unit.file, "--", *options],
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


def absolute(path: str) -> Path:
    return Path(path).resolve()


def tidy_version() -> bytes:
    """Leaves out the line that names the processor, which does not matter."""
    lines = subprocess.check_output([*TIDY, "--version"]).splitlines()
    return b"".join(line for line in lines if b"version" in line)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("root", "build", "cache"):
        parser.add_argument(f"--{folder}", type=absolute, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", nargs="*", type=absolute, help="the default is every source")
    options = parser.parse_args()

    compiled = read_units(options.root, options.build)
    if not compiled:
        sys.exit(f"{options.build} compiles nothing under {options.root}")
    for file in options.files:
        if file not in compiled:
            parser.error(f"the build does not compile {file}; for a header, name a source with it")
    units = [compiled[file] for file in options.files or compiled]
    options.cache.mkdir(parents=True, exist_ok=True)
    checker = Checker(options.root, options.build, options.cache, tidy_version())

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
