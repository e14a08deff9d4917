"""Verdicts across builds, walls, and what becomes of the results of the run before."""

import json
import signal

from harness import EACH_BUTTON, EndToEndTest, Json
from support.terminal import Terminal


def standing(report: Json) -> dict[str, bool]:
    """Whether each finding is known, by the button that causes it."""
    return {each["steps"][-1]["target"]["label"]: each["known"] for each in report["findings"]}


class VerdictsTest(EndToEndTest):
    def test_only_the_new_bugs_of_a_build_fail_it(self) -> None:
        first = self.explore(self.build_app("build-1"), *EACH_BUTTON, events=60, status=1)
        ids = {each["steps"][-1]["target"]["label"]: each["id"] for each in first["findings"]}
        run = ("--baseline", self.out, *EACH_BUTTON, "--events", 60)
        outcome = self.finish(self.start_test(self.build_app("build-2"), *run), status=1)
        report = self.report()
        self.assertEqual(
            standing(report), {"Pay": False, "Save": False, "Print": True, "Share": True}
        )
        self.assertEqual(
            {each["id"]: each["state"] for each in report["baseline"]},
            {ids["Mended"]: "fixed", ids["Print"]: "still-there", ids["Share"]: "still-there"},
        )
        known = {each["id"] for each in report["findings"] if each["known"]}
        self.assertEqual(known, {ids["Print"], ids["Share"]})
        self.assertTrue(outcome.stdout.endswith("\nFAIL: 2 new errors, 2 known errors\n"), outcome)

    def test_a_bug_that_the_baseline_missed_is_new_only_if_it_runs_changed_code(self) -> None:
        self.explore(self.build_twin("build-1"), events=1, status=0)
        run = ("--baseline", self.out, *EACH_BUTTON)
        report = self.explore(self.build_app("build-1"), *run, events=60, status=1)
        self.assertEqual(standing(report), {"Mended": False, "Print": True, "Share": True})

        version = self.capuchin("--version", status=0).stdout.split()[-1]
        for file in (path for path in self.out.rglob("[!.]*") if path.is_file()):
            self.assertIn(version.encode(), file.read_bytes().replace(b"_", b"."), file)

    def test_a_run_that_stays_at_a_wall_has_no_verdict(self) -> None:
        report = self.explore(self.build_app("no-server"), "--offline", events=60, status=3)
        self.assertRegex(report["reason"], "stayed at a wall: no server .*news.example.org")
        self.assertEqual(
            [(each["kind"], each["stuck"]) for each in report["walls"]], [("server", True)]
        )
        self.assertGreater(report["behind_walls"]["at_most"], 0)
        self.capuchin("merge", self.out, "--out", self.folder / "merged", status=3)
        self.explore(self.build_twin("no-server"), "--offline", events=60, status=0)

    def test_earlier_results_and_an_unfinished_run_outlast_later_runs(self) -> None:
        apk = self.build_app("dialog")
        before = self.explore(apk, events=40, status=1)
        run = ("test", apk, "--baseline", self.out, "--out", self.out, "--time", "10m", "--jobs", 1)
        terminal = Terminal(self, *run)
        while not (self.out / "next.saved").exists():
            terminal.await_text("Exploring")
        terminal.command.send_signal(signal.SIGKILL)
        terminal.command.wait()
        self.assertEqual(self.report(), before)

        unfinished = (self.out / "next.saved").read_bytes()
        self.finish(
            self.start_test(self.build_app("native-library"), "--strategy", "guided"), status=3
        )
        self.assertEqual(self.report(), before)
        self.assertEqual((self.out / "unfinished-1.saved").read_bytes(), unfinished)
        self.assertIn("NoVerdict", (self.out / "junit.xml").read_text())
        untested = json.loads((self.out / "no-verdict/report.json").read_bytes())
        self.assertIn("libengine.so", untested["reason"])
