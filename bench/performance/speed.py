"""Timings of `capuchin test`, each beside its baseline. See docs/figures.md."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench import checkout
from bench.checkout import Build
from bench.errors import BadInputError
from bench.performance import replays, usage
from bench.tables import aligned, figure

STARTS = 3
# About as many as a minute of exploring makes.
RESETS = 60
EVENTS_BETWEEN_RESETS = 3
WINDOW_SECONDS = 300
EVENTS_BEFORE_TRIAGE = 3000
TRIAGE_BEGINS = re.compile(rb"^(Shortening|Confirming) ", re.MULTILINE)


@dataclass(frozen=True)
class Run:
    events: int
    startup: float
    exploring: float
    samples: list[usage.Sample]
    log: str

    def events_per_second(self) -> float:
        return self.events / self.exploring

    def engine_share(self) -> float:
        return usage.own_share(self.samples, self.startup, self.startup + self.exploring)


def run_test(apk: Path, build: Build, *options: str) -> Run:
    with tempfile.TemporaryDirectory() as name:
        out, log = Path(name) / "out", Path(name) / "log"
        command: list[str | Path] = [build.programs / "capuchin", "test", apk]
        command += ["--out", out, *options]
        env = {"CAPUCHIN_RUNTIME": str(build.runtime)}
        samples = usage.watch(command, env, log, TRIAGE_BEGINS)
        output = log.read_text(errors="replace")
        file = out / "report.json"
        report = json.loads(file.read_text()) if file.exists() else {}
    if not report.get("events"):
        raise BadInputError(f"{apk} was not explored: {output.strip().splitlines()[-1]}")
    seconds = report["seconds"]
    return Run(report["events"], seconds["startup"], seconds["exploring"], samples, output)


def table(
    head: Sequence[str], apks: Sequence[Path], measure: Callable[[Path], Sequence[float]]
) -> str:
    values = []
    for apk in apks:
        values.append(measure(apk))
        print(apk.stem, *map(figure, values[-1]), file=sys.stderr)
    columns = list(zip(*values, strict=True))
    means = [statistics.geometric_mean(column) for column in columns]
    medians = [statistics.median(column) for column in columns]
    names = [*(apk.stem for apk in apks), "geometric mean", "median"]
    rows = [
        [name, *(f"{value:.2f}" for value in row)]
        for name, row in zip(names, [*values, means, medians], strict=True)
    ]
    return aligned([["app", *head], *rows])


def events(apks: Sequence[Path], time: str) -> str:
    def measure(apk: Path) -> list[float]:
        fast = checkout.current()
        runs = [
            run_test(apk, build, "--time", time, "--jobs", jobs)
            for build, jobs in [(checkout.stock(), "1"), (fast, "1"), (fast, "2")]
        ]
        stock, one, two = (run.events_per_second() for run in runs)
        return [stock, one, one / stock, two, two / one, 100 * runs[1].engine_share()]

    head = ["stock events/s", "1 job", "ratio", "2 jobs", "ratio", "engine's CPU %"]
    return table(head, apks, measure)


def start(apks: Sequence[Path]) -> str:
    def measure(apk: Path) -> list[float]:
        builds = (checkout.stock(), checkout.current())
        # The median leaves out the first round, which may have to translate the app.
        rounds = [
            [run_test(apk, build, "--events", "1").startup for build in builds]
            for _ in range(STARTS)
        ]
        stock, fast = map(statistics.median, zip(*rounds, strict=True))
        return [stock, fast, stock / fast]

    return table(["stock start s", "start s", "ratio"], apks, measure)


def reset_milliseconds(output: str) -> float:
    """The median of the replaying worker's installs, without the first, which includes its boot."""
    installs: list[float] = json.loads(output)["second_installs"]
    return 1000 * statistics.median(installs[1:])


def reset(apks: Sequence[Path]) -> str:
    def of_build(apk: Path, first: Build, second: Build) -> float:
        output = replays.record_and_replay(apk, first, second, RESETS, EVENTS_BETWEEN_RESETS)
        return reset_milliseconds(output)

    def measure(apk: Path) -> list[float]:
        stock = of_build(apk, checkout.release(), checkout.stock())
        fast = of_build(apk, checkout.current(), checkout.current())
        return [stock, fast, stock / fast]

    return table(["stock reset ms", "reset ms", "ratio"], apks, measure)


@dataclass(frozen=True)
class Triaged:
    seconds: float
    steps_of_errors: list[int]
    minimal_errors: int


def triage_on(core: int, apk: Path, build: Build) -> Triaged:
    """On one core nothing overlaps, so the seconds of triage are its CPU time."""
    with tempfile.TemporaryDirectory() as out:
        command: list[str | Path] = ["taskset", "-c", str(core), build.programs / "capuchin"]
        command += ["test", apk, "--out", out, "--events", str(EVENTS_BEFORE_TRIAGE)]
        env = {**os.environ, "CAPUCHIN_RUNTIME": str(build.runtime)}
        result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        file = Path(out) / "report.json"
        if not file.exists():
            raise BadInputError(f"{apk} was not explored: {result.stderr.strip()}")
        report = json.loads(file.read_text())
    # The release has no severities. It would fail a run for each of these.
    errors = [
        finding
        for finding in report["findings"]
        if finding["verdict"] == "confirmed"
        and finding["reach"] == "user"
        and finding["kind"] in ("crash", "hang")
    ]
    steps = [len(finding["steps"]) for finding in errors]
    return Triaged(report["seconds"]["triage"], steps, sum(each["shortened"] for each in errors))


def triage(apks: Sequence[Path]) -> str:
    """The two builds test each app at the same time, each on a core of its own."""
    builds = (checkout.release("product"), checkout.current())
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < len(builds):
        raise BadInputError("this needs two cores")
    with ThreadPoolExecutor(len(builds)) as pool:
        runs = {apk.stem: list(pool.map(triage_on, cores, [apk, apk], builds)) for apk in apks}

    def cells(some: Sequence[Triaged]) -> list[str]:
        steps = [count for run in some for count in run.steps_of_errors]
        minimal = f"{sum(run.minimal_errors for run in some)} of {len(steps)}"
        return [f"{sum(run.seconds for run in some):.1f}", minimal, str(max(steps, default=0))]

    rows = [[name, *cells([old]), *cells([new])] for name, (old, new) in runs.items()]
    olds, news = zip(*runs.values(), strict=True)
    head = ["release s", "minimal", "most steps", "now s", "minimal", "most steps"]
    return aligned([["app", *head], *rows, ["all", *cells(olds), *cells(news)]])


def window_speeds(log: str) -> list[float]:
    """Events a second in each five minutes, from the status lines."""
    lines = re.findall(r"^Exploring: (\d+) s of [^,]*, (\d+) events?", log, re.MULTILINE)
    windows: dict[int, list[tuple[int, int]]] = {}
    for seconds, count in lines:
        windows.setdefault(int(seconds) // WINDOW_SECONDS, []).append((int(seconds), int(count)))
    spans = [(marks[0], marks[-1]) for marks in windows.values() if marks[-1][0] > marks[0][0]]
    return [(last[1] - first[1]) / (last[0] - first[0]) for first, last in spans]


def endurance(apks: Sequence[Path], time: str) -> str:
    rows = [["app", "worker MB", "engine MB", "events/s in each five minutes"]]
    for apk in apks:
        run = run_test(apk, checkout.current(), "--time", time, "--jobs", "1")
        worker = max(sample.worker_megabytes for sample in run.samples)
        engine = max(sample.own_megabytes for sample in run.samples)
        speeds = " ".join(map(figure, window_speeds(run.log)))
        rows.append([apk.stem, f"{worker:.0f}", f"{engine:.0f}", speeds])
    return aligned(rows)
