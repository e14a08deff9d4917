"""Whether unchanged apps pass against their own baselines, and within the bound in time."""

import itertools
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench.folder import ResultFolder, load_json
from bench.results import Result, parse_report
from bench.runner import EXIT_CLEAN
from bench.tables import aligned, figure, printable


@dataclass(frozen=True)
class Rerun:
    app: str
    seed: int
    exit_code: int
    seconds: float  # after start-up
    last_line: str


def rerun(folder: ResultFolder, apks: Path, first: Result, seed: int, seconds: float) -> Rerun:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "out"
        command: list[str | Path] = [folder.settings().program, "test", first.app.apk(apks)]
        command += ["--baseline", folder.of_app(first.app) / "out", "--out", out]
        command += ["--seed", str(seed), "--time", f"{seconds:g}s", "--jobs", "1"]
        began = time.monotonic()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        took = time.monotonic() - began
        startup = load_json(out / "report.json", parse_report).startup_seconds or 0
    last_line = done.stdout.rstrip().rpartition("\n")[2]
    return Rerun(first.app.id, seed, done.returncode, took - startup, last_line)


def measure(
    folder: ResultFolder, apks: Path, count: int, seconds: float, parallel: int
) -> list[Rerun]:
    """The apps take turns, and each re-run has a seed of its own."""
    first_seed = folder.settings().seed + 1
    turns = zip(itertools.cycle(folder.results()), range(first_seed, first_seed + count))
    with ThreadPoolExecutor(parallel) as pool:
        return list(pool.map(lambda turn: rerun(folder, apks, turn[0], turn[1], seconds), turns))


def summary(reruns: Sequence[Rerun], seconds: float) -> str:
    bound = 1.25 * seconds + 20
    rows = [["app", "seed", "exit", "seconds", "last line"]]
    rows += [
        [
            each.app,
            str(each.seed),
            str(each.exit_code),
            figure(each.seconds),
            printable(each.last_line),
        ]
        for each in reruns
    ]
    passed = sum(each.exit_code == EXIT_CLEAN for each in reruns)
    in_time = sum(each.seconds <= bound for each in reruns)
    return (
        f"{aligned(rows)}\n{passed} of {len(reruns)} passed, and {in_time} ended within {bound:g} s"
    )
