import json
import shutil
import subprocess
import tempfile
import unittest
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from bench import scoreboard
from bench.corpus import App
from bench.results import Report, Result
from bench.scores import Score, score_of
from bench.tests.test_bench import BENCH, CRASH, FAKE, KNOWN_BUGS, ROOT, launching


def result(name: str, report: Report) -> Score:
    return score_of("", Result(App(name, (), "", "", ()), "", 0, "", report, []))


class ScoreboardTest(unittest.TestCase):
    def test_trials_add_up_over_several_commands_and_none_runs_twice(self) -> None:
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        apk = json.dumps(launching(CRASH)).encode()
        (home / "notes.apk").write_bytes(apk)
        row = f"notes\tquick,androtest\t{sha256(apk).hexdigest()}\torg.example"
        (home / "apps.tsv").write_text(f"id\tsuites\tsha256\tpackage\n{row}\n")
        (home / "bugs.tsv").write_text(KNOWN_BUGS)
        command: list[str | Path] = [*BENCH, "scoreboard", home / "apps.tsv", home]
        command += [home / "bugs.tsv", "--out", home / "board", "--program", FAKE]
        command += ["--scores", home / "scores.jsonl", "--page", home / "page.md"]
        (home / "page.md").write_text("Before\n\n| | Measured |\n|---|---|\n| Old | 1 |\n\nAfter\n")

        def table(*options: str) -> str:
            subprocess.run([*command, *options], cwd=ROOT, check=True, capture_output=True)
            return (home / "page.md").read_text()

        first = table("--only", "known")
        self.assertIn("in 2 minutes | 1 of 1 |", first)
        self.assertEqual(first.count(scoreboard.NOT_MEASURED), 4)
        shutil.rmtree(home / "board")
        whole = table()
        self.assertRegex(whole, r"^Before\n\n(\|.*\n){8}\nAfter\n$")
        self.assertNotIn(scoreboard.NOT_MEASURED, whole)
        self.assertIn("1 of 1, or 100.0%; 1 of those have no label yet", whole)
        calls = [json.loads(line) for line in (home / "calls").read_text().splitlines()]
        tests = [call for call in calls if call[0] == "test"]
        self.assertEqual(len(tests), len(scoreboard.TRIALS) - 1)  # `rest` has no app
        self.assertFalse(any("--jobs" in call for call in tests))

    def test_coverage_has_its_spread_and_an_app_that_failed_counts(self) -> None:
        runs = {
            f"androtest-{seed}": [
                result("a", Report(line_percent=60 + 10 * seed, by_calls_percent=4)),
                result("b", Report()),
            ]
            for seed in scoreboard.SEEDS
        }
        expected = "40.0% (35.0 to 45.0); 38.0% (33.0 to 43.0) without direct calls"
        self.assertEqual(scoreboard.androtest(runs), expected)

    def test_the_share_of_false_reports_says_how_many_apps_ran(self) -> None:
        crashing = replace(result("a", Report(line_percent=50)), crashes=["1", "2"])
        runs = {"default": [crashing], "rest": [result("b", Report())]}
        labels = {("a", "1"): "app", ("a", "2"): "runtime"}
        expected = "1 of 2, or 50.0%. 1 of 2 apps ran some of their code"
        self.assertEqual(scoreboard.runtime_faults(runs, labels), expected)

    def test_an_app_that_never_gets_as_far_as_monkey_stays_in_the_median(self) -> None:
        own = Report(progress=[[1, 10], [9, 50], [18, 70]])
        goals = {"a": 50, "b": 60, "c": 99}
        runs = {
            "default": [result(name, own) for name in goals],
            "long-monkey": [
                result(name, replace(own, progress=[[100, goal]])) for name, goal in goals.items()
            ],
        }
        self.assertRegex(scoreboard.time_to_monkey(runs), r"^18.0 s, or 10.0% .* 1 of 3 apps")
