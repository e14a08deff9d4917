"""Runs the built program as a user would, each test in a folder and with a cache of its own."""

import json
import os
import signal
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CAPUCHIN_PROGRAM", ROOT / "build/bin/capuchin"))
RUNTIME = Path(os.environ.get("CAPUCHIN_RUNTIME", ROOT / "build/runtime"))
# Every test must pass under any seed. `./check e2e --seed N` sets it.
SEED = int(os.environ.get("CAPUCHIN_TEST_SEED") or 1)

Json = dict[str, Any]
Argument = str | int | Path

EACH_BUTTON = ("--strategy", "systematic", "--depth", "1")

# The app `login` crashes on it, with these options.
HOSTILE_TEXT = "<script>alert(1)</script>&amp; ${x} \\ 'ü\"\U0001f600"
HOSTILE_INPUTS = ("--input", "Password=a=b, c", "--input", f"Name*={HOSTILE_TEXT}")


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str

    def __str__(self) -> str:
        return f"exit {self.status}\n{self.stdout}{self.stderr}"


def messages(report: Json) -> list[str]:
    return sorted(finding["message"] for finding in report["findings"])


def limits(report: Json) -> set[str]:
    return {limit["what"] for limit in report["limits"]}


def options_in(settings: Json) -> list[str]:
    """Those that a test.toml asks for."""
    return ["--offline"] if settings.get("offline") else []


def seeded(*arguments: Argument) -> list[str]:
    """Gives SEED to a command that explores, unless it has a seed of its own."""
    words = [str(argument) for argument in arguments]
    if words[:1] in (["test"], ["demo"]) and "--seed" not in words:
        words[1:1] = ["--seed", str(SEED)]
    return words


class EndToEndTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="end to end ")))
        self.out = self.folder / "out"
        self.env = os.environ | {
            "CAPUCHIN_RUNTIME": str(RUNTIME),
            "CAPUCHIN_CACHE": str(self.folder / "cache"),
        }

    def build_app(self, name: str) -> Path:
        subprocess.run([ROOT / "scripts/apps", self.folder, name], check=True)
        return self.folder / f"{name}.apk"

    def build_twin(self, name: str) -> Path:
        return self.build_app(name).with_stem(f"{name}-twin")

    def start(self, *arguments: Argument, output: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
        """Starts the program in a process group of its own, as a shell does."""
        process = subprocess.Popen(
            [PROGRAM, *seeded(*arguments)],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
        self.addCleanup(self.end, process)
        return process

    def end(self, process: subprocess.Popen[bytes]) -> None:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def finish(self, process: subprocess.Popen[bytes], status: int) -> Outcome:
        stdout, stderr = process.communicate()
        outcome = Outcome(process.returncode, stdout.decode(), stderr.decode())
        self.assertEqual(outcome.status, status, outcome)
        return outcome

    def shell(self, apk: Path, *lines: str, options: tuple[str, ...] = ()) -> str:
        """Types the lines into `capuchin shell`, and returns what it printed."""
        return subprocess.run(
            [PROGRAM, "shell", apk, *options],
            cwd=self.folder,
            env=self.env,
            input="\n".join(lines),
            capture_output=True,
            text=True,
            check=True,
        ).stdout

    def capuchin(self, *arguments: Argument, status: int) -> Outcome:
        return self.finish(self.start(*arguments), status)

    def start_test(self, apk: Path, *options: Argument, jobs: int = 1) -> subprocess.Popen[bytes]:
        return self.start("test", apk, "--out", self.out, "--jobs", jobs, *options)

    def explore(
        self, apk: Path, *options: Argument, events: int, status: int, jobs: int = 1
    ) -> Json:
        """Runs `capuchin test`, and returns its report."""
        process = self.start_test(apk, "--events", events, *options, jobs=jobs)
        self.finish(process, status)
        return self.report()

    def report(self) -> Json:
        report: Json = json.loads((self.out / "report.json").read_bytes())
        return report

    def assert_confirmed(self, report: Json, expected: list[str]) -> None:
        self.assertEqual(messages(report), sorted(expected))
        for finding in report["findings"]:
            self.assertEqual(finding["verdict"], "confirmed", finding)
