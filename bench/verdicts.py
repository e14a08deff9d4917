"""What triage made of the findings of some runs, and whether the confirmed ones replay."""

import random
import statistics
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.folder import ResultFolder
from bench.results import Finding
from bench.runner import EXIT_BUGS
from bench.tables import VERDICTS, aligned, count_verdicts, figure, printable

REPLAYS = 10


def summary(findings: Sequence[Finding]) -> str:
    decided = sum(finding.verdict in ("confirmed", "pruned") for finding in findings)
    steps = [finding.steps for finding in findings if finding.verdict == "confirmed"]
    row = [
        *count_verdicts(findings),
        figure(100 * decided / len(findings) if findings else None),
        figure(statistics.median(steps) if steps else None),
        figure(statistics.mean(steps) if steps else None),
        str(max(steps, default="-")),
    ]
    return aligned([[*VERDICTS, "decided %", "median steps", "mean", "most"], row])


def replay_commands(folder: ResultFolder, apks: Path) -> list[list[str | Path]]:
    program = folder.settings().program
    return [
        [program, "replay", result.app.apk(apks), folder.of_app(result.app) / "out" / finding.file]
        for result in folder.results()
        for finding in result.report.findings
        if finding.verdict == "confirmed"
    ]


def times_shown(command: Sequence[str | Path]) -> int:
    runs = (subprocess.run(command, capture_output=True, check=False) for _ in range(REPLAYS))
    return sum(run.returncode == EXIT_BUGS for run in runs)


def replay_sample(folders: Sequence[ResultFolder], apks: Path, count: int, parallel: int) -> str:
    commands = [command for folder in folders for command in replay_commands(folder, apks)]
    sample = random.Random(1).sample(commands, min(count, len(commands)))
    with ThreadPoolExecutor(parallel) as pool:
        shown = list(pool.map(times_shown, sample))
    failures = [
        printable(f"{times} of {REPLAYS}: {command[-1]}")
        for command, times in zip(sample, shown, strict=True)
        if times < REPLAYS
    ]
    total = f"{shown.count(REPLAYS)} of {len(sample)} replayed {REPLAYS} times of {REPLAYS}"
    return "\n".join([*failures, total])
