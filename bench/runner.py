"""Tests each app, and replays the findings that match its known crashes."""

import asyncio
import shutil
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.corpus import App, KnownCrash
from bench.errors import BadInputError
from bench.folder import ResultFolder, Settings, load_json
from bench.process import revision_of, run_logged
from bench.results import Finding, Report, Result, Sighting, matches, parse_report

EXIT_CLEAN = 0
EXIT_BUGS = 1


def last_line(path: Path) -> str:
    lines = path.read_text(encoding="utf-8", errors="replace").strip().splitlines()
    return lines[-1] if lines else ""


def failure_reason(exit_code: int | None, report: Report, errors: Path) -> str:
    if exit_code is None:
        return "ran out of time"
    if exit_code < 0:
        return f"ended by signal {-exit_code}"
    if report.reason or exit_code in (EXIT_CLEAN, EXIT_BUGS):
        return report.reason
    return last_line(errors)


@dataclass(frozen=True)
class Runner:
    settings: Settings
    apks: Path
    folder: ResultFolder

    async def run_all(self, apps: list[App], on_result: Callable[[Result], None]) -> bool:
        """Says whether it finished. A signal stops it, and drops the apps that are under way."""
        waiting = iter(apps)

        async def work() -> None:
            for app in waiting:
                result = await self.measure(app)
                self.folder.save(result)
                on_result(result)

        workers = [asyncio.create_task(work()) for _ in range(self.settings.parallel)]
        stopping = asyncio.Event()

        def stop() -> None:
            # A second cancellation would cut short the ending of the programs.
            if not stopping.is_set():
                stopping.set()
                for worker in workers:
                    worker.cancel()

        for request in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(request, stop)
        await asyncio.wait(workers)
        for worker in workers:
            if not worker.cancelled():
                worker.result()  # raises what the worker raised
        return not stopping.is_set()

    async def measure(self, app: App) -> Result:
        home = self.folder.of_app(app)
        if home.exists():
            shutil.rmtree(home)  # left by a run that was stopped
        home.mkdir(parents=True)
        revision = revision_of(self.settings.program)
        exit_code = await run_logged(self.test_command(app), home / "test", self.settings.timeout)
        unreadable = ""
        try:
            report = load_json(self.output(app) / "report.json", parse_report)
        except BadInputError as error:
            report, unreadable = Report(), str(error)
        reason = failure_reason(exit_code, report, home / "test.err") or unreadable
        sightings = [await self.look_for(crash, app, report) for crash in app.known_crashes]
        return Result(app, revision, exit_code, reason, report, sightings)

    def output(self, app: App) -> Path:
        return self.folder.of_app(app) / "out"

    def test_command(self, app: App) -> list[str]:
        command = [self.settings.program, "test", str(app.apk(self.apks))]
        options = {
            "--out": self.output(app),
            "--jobs": self.settings.jobs,
            "--seed": self.settings.seed,
            "--time": self.settings.time,
            "--events": self.settings.events,
            "--strategy": self.settings.strategy,
            "--actions": self.settings.actions,
            "--without": self.settings.without,
        }
        for option, value in options.items():
            if value is not None:
                command += [option, str(value)]
        return command

    async def look_for(self, crash: KnownCrash, app: App, report: Report) -> Sighting:
        found = [finding for finding in report.findings if matches(finding, crash, app)]
        # Two known crashes can share a method; each should show the finding most like it.
        found.sort(key=lambda finding: finding.exception != crash.exception)
        for finding in found:
            if await self.replays(finding, app):
                return Sighting(crash, finding.id, replayed=True)
        return Sighting(crash, found[0].id if found else None)

    async def replays(self, finding: Finding, app: App) -> bool:
        file = self.output(app) / finding.file
        command = [self.settings.program, "replay", str(app.apk(self.apks)), str(file)]
        log = self.folder.of_app(app) / f"replay-{file.stem}"
        return await run_logged(command, log, self.settings.timeout) == EXIT_BUGS
