"""Kills, a full disk, and the files of earlier versions."""

import contextlib
import hashlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from harness import ROOT, RUNTIME, EndToEndTest, Json
from support.namespaces import mount_small_disk, unmount
from support.workers import PATIENCE_SECONDS, Descendant, descendants

DEMO = RUNTIME / "demo.apk"
DEMO_BUGS = 3
FORMAT_1 = ROOT / "tests/formats/1"
KILLS = int(os.environ.get("CAPUCHIN_KILLS", "6"))


def confirmed(report: Json) -> set[str]:
    return {each["id"] for each in report["findings"] if each["verdict"] == "confirmed"}


def users_crashes(report: Json) -> list[Json]:
    """A run that gets far enough also has the demo's lost dialog, and crashes of direct calls."""
    crashes = (each for each in report["findings"] if each["kind"] == "crash")
    return [each for each in crashes if each["reach"] == "user"]


def files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


class KillTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self.env["TMPDIR"] = str(self.temporary)
        self.random = random.Random(1)
        self.tally: Counter[str] = Counter()
        self.ages: list[float] = []

    def hold(self, command: subprocess.Popen[bytes], name: str = "") -> list[Descendant]:
        held = []
        for pid, its_name in descendants(command.pid).items():
            with contextlib.suppress(ProcessLookupError):
                held += [Descendant(pid)] if name in ("", its_name) else []
        for process in held:
            self.addCleanup(process.close)
        return held

    def saved_report(self) -> Json:
        """Of all that is saved, which may be more than the last report.json has."""
        if not (self.out / "run.saved").exists():
            return {"findings": [], "events": 0}
        copy = self.folder / "copy"
        command = self.start("merge", self.out, "--out", copy)
        self.assertNotIn(b"cannot use", command.communicate()[1])
        report: Json = json.loads((copy / "report.json").read_bytes())
        return report

    def run_and_kill(self) -> None:
        started = time.time()
        command = self.start_test(DEMO, "--resume", "--events", 10**9, jobs=2)
        time.sleep(self.random.uniform(0, 8))
        for worker in self.hold(command, "java")[:1]:
            worker.send(signal.SIGKILL)
            self.tally["workers"] += 1
        time.sleep(self.random.uniform(0, 8))
        self.assertIsNone(command.poll())
        command.send_signal(signal.SIGSTOP)
        left = self.hold(command)
        command.kill()
        with contextlib.suppress(FileNotFoundError):
            if (saved := os.path.getmtime(self.out / "run.saved")) > started:
                self.ages.append(time.time() - saved)
        command.communicate()
        self.tally["engines"] += 1
        for process in left:
            self.assertTrue(process.await_end())

    def check_nothing_is_lost(self, before: Json) -> Json:
        self.assertEqual(list(self.temporary.iterdir()), [])
        self.assertEqual(list(self.folder.rglob("*.part")), [])
        saved = self.saved_report()
        told = self.report() if (self.out / "report.json").exists() else before
        for earlier in (before, told):
            self.assertLessEqual(confirmed(earlier), confirmed(saved))
            ids = [{each["id"] for each in report["findings"]} for report in (earlier, saved)]
            self.assertLessEqual(*ids)
            self.assertLessEqual(earlier["events"], saved["events"])
        self.tally["findings"] += len(saved["findings"])
        return saved

    def test_kills_at_random_moments_lose_nothing_and_leave_nothing(self) -> None:
        while self.tally["engines"] + self.tally["workers"] < KILLS:
            # A young run has the most to lose.
            shutil.rmtree(self.out, ignore_errors=True)
            saved = self.saved_report()
            for _ in range(3):
                self.run_and_kill()
                saved = self.check_nothing_is_lost(saved)
        # A busy machine has got little done between the kills, and 1,000 events can miss a bug.
        events = saved["events"] + 4000
        report = self.explore(DEMO, "--resume", events=events, status=1)
        self.assertEqual(report["events"], events)
        verdicts = [each["verdict"] for each in users_crashes(report)]
        self.assertEqual(verdicts, ["confirmed"] * DEMO_BUGS)
        self.assertEqual(len(confirmed(report)), DEMO_BUGS)
        self.check_nothing_is_lost(saved)
        print(dict(self.tally), f"oldest save {max(self.ages, default=0):.1f} s", file=sys.stderr)

    def test_a_killed_run_goes_on_with_what_it_had(self) -> None:
        command = self.start_test(DEMO, "--events", 10**9)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while len(users_crashes(self.saved_report())) < DEMO_BUGS and time.monotonic() < deadline:
            time.sleep(1)
        command.kill()
        command.communicate()
        saved = self.saved_report()

        # The budget is spent, so all that it reports comes from the saved run.
        report = self.explore(DEMO, "--resume", events=1, status=1)
        self.assertEqual(report["events"], saved["events"])
        self.assertEqual(len(confirmed(report)), DEMO_BUGS)
        covered = [each["coverage"]["lines"]["covered"] for each in (saved, report)]
        self.assertTrue(0 < covered[0] <= covered[1], covered)


class FullDiskTest(EndToEndTest):
    def test_earlier_results_stay_and_the_run_can_go_on(self) -> None:
        disk = self.folder / "disk"
        disk.mkdir()
        mount_small_disk(disk, 8)
        self.addCleanup(unmount, disk)
        self.out = disk / "out"
        apk = self.build_app("dialog")
        self.explore(apk, events=40, status=1)
        before = files_in(self.out)
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free))

        outcome = self.finish(self.start_test(apk, "--resume", "--events", 10**9), status=3)
        self.assertRegex(outcome.stderr, r"cannot write .*No space left on device.*--resume.*\n$")
        after = files_in(self.out)
        for name in before:
            if not name.startswith(("logs/", ".")):
                self.assertEqual(after[name], before[name], name)
        self.assertEqual(set(after), set(before))

        (disk / "filler").unlink()
        report = self.explore(apk, "--resume", events=60, status=1)
        self.assert_confirmed(report, ["planted: dialog"])


class Format1Test(EndToEndTest):
    """The files in tests/formats/1 were written by the first release, and must never change."""

    def setUp(self) -> None:
        super().setUp()
        self.old: Json = json.loads((FORMAT_1 / "report.json").read_bytes())

    def assert_holds(self, new: object, old: object, path: str = "") -> None:
        """A later version may add fields, and word a step otherwise."""
        if isinstance(old, dict) and isinstance(new, dict):
            for key in old.keys() - {"says"}:
                self.assert_holds(new.get(key), old[key], f"{path}.{key}")
        elif isinstance(old, list) and isinstance(new, list):
            for index, pair in enumerate(zip(new, old, strict=True)):
                self.assert_holds(*pair, f"{path}[{index}]")
        else:
            self.assertEqual(new, old, path)

    def test_a_saved_run_opens_whole(self) -> None:
        self.capuchin("merge", FORMAT_1, "--out", self.out, status=0)
        self.assert_holds(self.report(), self.old)
        self.assertIn("data:image/png", (self.out / "report.html").read_text())

    def test_a_saved_run_can_be_gone_on_from(self) -> None:
        # Today's build of the demo stands in for the one that it was made of.
        digest = hashlib.sha256(DEMO.read_bytes()).hexdigest()
        content = (FORMAT_1 / "run.saved").read_bytes().partition(b"\n")[2]
        content = content.replace(self.old["app"]["sha256"].encode(), digest.encode())
        head = f"capuchin-run 1 {hashlib.sha256(content).hexdigest()}\n"
        (self.folder / "run.saved").write_bytes(head.encode() + content)
        report = self.explore(DEMO, "--start-from", self.folder, events=1, status=1)
        self.assertEqual(confirmed(report), confirmed(self.old))
        self.assertEqual(report["coverage"]["lines"], self.old["coverage"]["lines"])

    def test_a_report_serves_as_a_baseline_and_a_finding_replays(self) -> None:
        report = self.explore(DEMO, "--baseline", FORMAT_1, events=100, status=0)
        still_there = {each["id"] for each in report["baseline"] if each["state"] == "still-there"}
        self.assertEqual(still_there, confirmed(self.old))
        (finding,) = (FORMAT_1 / "findings").iterdir()
        self.capuchin("replay", DEMO, finding, status=1)
