"""Drives the command as a user does, against a fake capuchin."""

import fcntl
import hashlib
import json
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
FAKE = Path(__file__).with_name("fake_capuchin.py")
BENCH = [sys.executable, "-m", "bench"]

KNOWN_BUGS = (
    "id\tkind\tscored\texception\ttop_app_frame\tevidence\n"
    "notes\tcrash\tyes\tjava.lang.Error\torg.example.Edit.save(Edit.java:41)\tsteps\n"
    "notes\tcrash\tno\tjava.lang.Error\torg.example.Main.onClick(Main.java:9)\ttrace\n"
    "notes\tlogic\tno\t\t\tsteps\n"
)
# The line and the exception differ from the known crash's; the class and the method do not.
CRASH = {
    "id": "3f9a1c0e",
    "kind": "crash",
    "verdict": "confirmed",
    "reach": "user",
    "exception": "java.lang.NumberFormatException",
    "message": "two\nlines",
    "frames": [
        "java.lang.Integer.parseInt(Integer.java:662)",
        "org.example.Edit.save(Edit.java:43)",
        "org.example.Main.onClick(Main.java:9)",
    ],
    "steps": [{}, {}],
    "file": "findings/3f9a1c0e.json",
}
REFUSED = {"exit": 3, "error": "progress\ncannot run: \x1b[2Jnative code"}


def launching(*findings: dict[str, Any], replay: int = 1) -> dict[str, Any]:
    report = {
        "format": 1,
        "launched": True,
        "events": 500,
        "seconds": {"startup": 4.0, "exploring": 10.0, "triage": 1.0},
        "coverage": {"lines": {"covered": 1, "total": 4}, "methods": {"covered": 3, "total": 4}},
        "findings": findings,
        "limits": [{"what": "native library libfoo.so", "count": 3}],
    }
    return {"exit": 1 if findings else 0, "report": report, "replay": replay}


def rows(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines()]


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / "bugs.tsv").write_text(KNOWN_BUGS)
        self.make_corpus(notes=launching(CRASH), game=REFUSED, clock=launching())

    def make_corpus(self, **scripts: dict[str, Any]) -> None:
        """The APKs' hashes go into the list."""
        lines = ["id\tsuites\tsha256\tpackage"]
        for name, script in scripts.items():
            content = json.dumps(script).encode()
            (self.home / f"{name}.apk").write_bytes(content)
            suites = "" if name == "clock" else "quick"
            lines.append(f"{name}\t{suites}\t{hashlib.sha256(content).hexdigest()}\torg.example")
        (self.home / "apps.tsv").write_text("\n".join(lines))

    def run_arguments(self, *options: str, out: str = "out") -> list[str]:
        return [
            *("run", str(self.home / "apps.tsv"), str(self.home), "--program", str(FAKE)),
            *("--known-bugs", str(self.home / "bugs.tsv"), "--out", str(self.home / out)),
            *options,
        ]

    def bench(self, arguments: list[str], expected_exit: int = 0) -> str:
        done = subprocess.run(
            [*BENCH, *arguments], cwd=ROOT, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, expected_exit, done.stderr)
        return done.stderr if expected_exit == 2 else done.stdout

    def calls(self, command: str) -> list[list[str]]:
        calls = map(json.loads, (self.home / "calls").read_text().splitlines())
        return [call for call in calls if call[0] == command]

    def apps_tested(self) -> list[str]:
        return [Path(call[1]).stem for call in self.calls("test")]

    def test_each_rerun_has_another_seed_and_the_first_run_as_its_baseline(self) -> None:
        self.make_corpus(notes=launching(CRASH), clock=launching())
        self.bench(self.run_arguments())
        told = self.bench(["reruns", str(self.home), str(self.home / "out"), "--count", "3"])
        self.assertIn("2 of 3 passed", told)
        again = self.calls("test")[2:]
        self.assertEqual([call[call.index("--seed") + 1] for call in again], ["2", "3", "4"])
        baseline = Path(again[0][again[0].index("--baseline") + 1])
        self.assertEqual(baseline, self.home / "out/apps/clock/out")

    def start_and_hold(self, app: str) -> subprocess.Popen[bytes]:
        hold = self.home / f"{app}.hold"
        hold.touch()
        process = subprocess.Popen(
            [*BENCH, *self.run_arguments()],
            cwd=ROOT,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while not hold.read_text():
            self.assertIsNone(process.poll())
            time.sleep(0.02)
        return process

    def test_table_has_every_measure(self) -> None:
        printed = self.bench(self.run_arguments("--parallel", "2"))
        self.assertEqual(printed, (self.home / "out/summary.txt").read_text())
        for row in (
            "notes yes 1 50.0 4.0 25.0 75.0 1 0 0 0 1/1/2 1",
            r"game no 3 - - - - 0 0 0 0 - 0 cannot run: \x1b[2Jnative code",
            "all 2/3 50.0 4.0 25.0 75.0 1 0 0 0",
            "quick 1/2 50.0 4.0 25.0 75.0 1 0 0 0",
            "2 clock native library libfoo.so",
            "Known crashes (found/replayed/listed): scored 1/1/1, trace 0/0/1",
        ):
            self.assertIn(row, rows(printed))
        self.assertEqual(self.bench(["show", str(self.home / "out")]), printed)

    def test_findings_are_listed_and_the_known_one_is_replayed(self) -> None:
        other = CRASH | {"id": "77", "frames": ["org.example.List.load(List.java:1)"], "file": "77"}
        self.make_corpus(notes=launching(other, CRASH))
        self.bench(self.run_arguments())
        listing = rows((self.home / "out/findings.txt").read_text())
        self.assertIn("notes 3f9a1c0e: confirmed crash, reach user, 2 steps, known", listing)
        self.assertIn("notes 77: confirmed crash, reach user, 2 steps", listing)
        self.assertIn("org.example.List.load(List.java:1)", listing)
        self.assertIn(r"java.lang.NumberFormatException: two\nlines", listing)
        self.assertEqual([Path(call[2]).name for call in self.calls("replay")], ["3f9a1c0e.json"])

    def test_a_replay_that_cannot_take_a_step_does_not_count(self) -> None:
        self.make_corpus(notes=launching(CRASH, replay=3))
        self.assertIn("scored 1/0/1", self.bench(self.run_arguments()))

    def test_verdicts_name_a_finding_that_does_not_replay(self) -> None:
        self.make_corpus(notes=launching(CRASH), clock=launching(CRASH, replay=0))
        self.bench(self.run_arguments())
        lines = rows(
            self.bench(["verdicts", str(self.home), str(self.home / "out"), "--replay", "5"])
        )
        self.assertRegex(lines[-2], "^0 of 10: .*/clock/")
        self.assertEqual(lines[-1], "1 of 2 replayed 10 times of 10")

    def test_options_reach_the_program(self) -> None:
        options = ["--seed", "7", "--events", "90", "--strategy", "monkey"]
        options += ["--actions", "approximate"]
        self.bench(self.run_arguments("--apps", "clock", *options))
        self.assertEqual([call[-8:] for call in self.calls("test")], [options])

    def test_a_later_run_adds_only_new_apps(self) -> None:
        self.bench(self.run_arguments("--suite", "quick"))
        self.assertEqual(self.apps_tested(), ["notes", "game"])
        self.bench(self.run_arguments())
        self.assertEqual(self.apps_tested(), ["notes", "game", "clock"])

    def test_a_stopped_run_ends_its_program_and_resumes(self) -> None:
        self.make_corpus(clock=launching(), game=REFUSED)
        for request, code in ((signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)):
            process = self.start_and_hold("game")
            process.send_signal(request)
            self.assertEqual(process.wait(), code)
            with (self.home / "game.hold").open() as held:
                fcntl.flock(held, fcntl.LOCK_EX)  # returns once the program has ended
            (self.home / "game.hold").unlink()
        self.assertIn("all 1/2", " ".join(rows(self.bench(self.run_arguments()))))
        self.assertEqual(self.apps_tested(), ["clock", "game", "game", "game", "game"])

    def test_a_folder_in_use_is_refused(self) -> None:
        self.start_and_hold("notes")
        self.assertIn("another run is using", self.bench(self.run_arguments(), 2))

    def test_a_program_that_never_ends_is_a_result(self) -> None:
        (self.home / "game.hold").touch()
        printed = self.bench(self.run_arguments("--apps", "game", "--timeout", "0.2s"))
        self.assertIn("game no - - - - - 0 0 0 0 - 0 ran out of time", rows(printed))

    def test_a_damaged_report_is_a_result(self) -> None:
        self.make_corpus(game={"exit": 0, "report": {"format": 1}})
        self.assertIn("report.json is damaged", self.bench(self.run_arguments()))

    def test_unlike_results_are_not_mixed(self) -> None:
        self.bench(self.run_arguments("--apps", "clock"))
        self.assertIn("--seed 1, then 2", self.bench(self.run_arguments("--seed", "2"), 2))
        self.make_corpus(clock=REFUSED)
        self.assertIn("another APK", self.bench(self.run_arguments(), 2))
        self.assertEqual(self.apps_tested(), ["clock"])

    def test_bad_input_is_refused_before_anything_runs(self) -> None:
        self.assertIn("no app 'nots'", self.bench(self.run_arguments("--apps", "nots"), 2))
        self.assertIn("not a time", self.bench(self.run_arguments("--time", "60"), 2))
        self.assertIn("holds other files", self.bench(self.run_arguments(out="."), 2))
        (self.home / "clock.apk").write_text("changed")
        self.assertIn("SHA-256 differs", self.bench(self.run_arguments(), 2))
        self.assertFalse((self.home / "calls").exists())

    def test_comparison_fails_on_a_loss(self) -> None:
        self.bench(self.run_arguments(out="good"))
        self.bench(self.run_arguments("--suite", "quick", out="bad"))
        good, bad = str(self.home / "good"), str(self.home / "bad")
        self.assertIn("not compared: clock", self.bench(["compare", good, bad]))

        # The fake behaves alike on one APK, so the worse result is written by the test.
        file = self.home / "bad/apps/notes/result.json"
        result = json.loads(file.read_text())
        result["report"]["launched"] = False
        result["sightings"][0] |= {"finding": None, "replayed": False}
        file.write_text(json.dumps(result))
        printed = self.bench(["compare", good, bad], 1)
        self.assertIn("LOST: notes launches", printed)
        self.assertIn("LOST: notes finds java.lang.Error at org.example.Edit.save", printed)
        self.assertIn("0 lost, 3 gained", self.bench(["compare", bad, good]))
