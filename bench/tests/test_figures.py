"""The arithmetic behind the figures."""

import json
import re
import sys
import tempfile
import unittest
from pathlib import Path

from bench import cases, faults, verdicts
from bench.corpus import App
from bench.errors import BadInputError
from bench.performance import replays, speed, usage
from bench.results import Finding, Report, Result


def rows(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines()]


def finding(name: str, verdict: str = "confirmed", reach: str = "user") -> Finding:
    return Finding(name, "crash", verdict, reach, "Boom", "", [], 1, "")


class FiguresTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_an_unlabelled_finding_counts_against_the_runtime(self) -> None:
        found = [finding("a"), finding("b", reach="forced"), finding("c"), finding("d", "likely")]
        result = Result(App("notes", (), "", "", ()), "", 1, "", Report(findings=found), [])
        labels = {("notes", "a"): "app", ("notes", "b"): "runtime", ("clock", "c"): "app"}
        self.assertEqual(
            rows(faults.summary([result], labels))[1:],
            ["any 3 1 0 1 1 66.7", "user 2 1 0 0 1 50.0", "unlabelled: notes c Boom"],
        )

    def test_only_confirmed_and_pruned_findings_are_decided(self) -> None:
        found = [finding("a", each) for each in ("confirmed", "pruned", "pruned", "likely")]
        self.assertEqual(rows(verdicts.summary(found))[1], "1 1 0 2 75.0 1.0 1.0 1")

    def test_each_print_becomes_a_case_that_passes_unless_it_shows_a_default(self) -> None:
        smali = ".line 7\ninvoke-virtual {v0, v1, v2}, Ljava/io/PrintStream;->println(J)V\n"
        names: list[str] = ["Other:1"]
        printers: list[str] = []
        changed = cases.labelled(smali, "Main", names, printers)
        self.assertIn("{v0, v1, v2}, Lcases/Printer;->case1(Ljava/io/PrintStream;J)V", changed)
        self.assertEqual(names, ["Other:1", "Main:7"])
        self.assertIn("{p0, p1, p2}", printers[0])
        self.assertEqual(cases.passed_in("case 1: 5\ncase 2: null\nno case 3: x\n"), {1})

    def test_an_unknown_label_is_refused(self) -> None:
        table = self.home / "labels.tsv"
        table.write_text("app\tid\tfault\nnotes\ta\tRuntime\n")
        with self.assertRaises(BadInputError):
            faults.read_labels(table)

    def test_replays_count_short_sequences_apart(self) -> None:
        sequences = [(100, ""), (100, "after step 7"), (3, "")]
        output = {"sequences": [{"events": count, "difference": text} for count, text in sequences]}
        lines = rows(replays.summary([replays.parse("notes", json.dumps(output))]))
        self.assertEqual(lines[1], "notes 1/2 1/1")
        self.assertEqual(lines[-1], "notes: after step 7")

    def test_resets_leave_out_the_boot(self) -> None:
        output = {"first_installs": [9, 0.25], "second_installs": [9, 0.5, 0.75, 2]}
        self.assertEqual(speed.reset_milliseconds(json.dumps(output)), 750)

    def test_speeds_are_of_each_five_minutes(self) -> None:
        marks = [(0, 0), (290, 2900), (300, 3000), (590, 4450), (600, 4500)]
        log = "".join(
            f"Exploring: {time} s of 600, {count} events, 1 screen\n" for time, count in marks
        )
        self.assertEqual(speed.window_speeds(log), [10, 5])

    def test_share_is_of_the_time_between_two_moments(self) -> None:
        used = [(0, 0, 0), (1, 5, 1), (2, 6, 4), (3, 9, 4)]
        samples = [usage.Sample(*each, 0, 0) for each in used]
        self.assertEqual(usage.own_share(samples, 1, 2), 0.25)

    def test_watch_sees_the_memory_of_a_child(self) -> None:
        child = "import time; held = b'x' * (200 << 20); time.sleep(1)"
        command = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, child]
        samples = usage.watch(command, {}, self.home / "log")
        self.assertGreater(max(sample.worker_megabytes for sample in samples), 200)
        self.assertLess(max(sample.own_megabytes for sample in samples), 50)

    def test_watch_interrupts_a_command_that_has_said_enough(self) -> None:
        child = "import time; print('done', flush=True); time.sleep(600)"
        usage.watch([sys.executable, "-c", child], {}, self.home / "log", re.compile(b"done"))
        self.assertIn("KeyboardInterrupt", (self.home / "log").read_text())
