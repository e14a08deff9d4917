"""Runs the demo, and holds its report against the contract with users' scripts."""

import hashlib
import json

from harness import ROOT, RUNTIME, EndToEndTest, Json

PACKAGE = "org.example.splitter"

# The exception, the file of the app's first frame, and the code on that line.
BUGS = {
    "java.lang.ArithmeticException": ("Trip.java", "/ payers"),
    "java.lang.NullPointerException": ("Trip.java", "expense.cents"),
    "java.lang.NumberFormatException": ("AddExpenseActivity.java", "parseDouble"),
}


class DemoTest(EndToEndTest):
    def test_finds_the_three_bugs(self) -> None:
        outcome = self.capuchin("demo", "--out", self.out, status=1)
        report = self.report()
        self.check_run(report)
        self.check_coverage(report["coverage"])
        # Its dialog is also lost in a rotation, which is a note.
        findings = [each for each in report["findings"] if each["severity"] != "note"]
        self.assertCountEqual([finding["exception"] for finding in findings], BUGS)
        for finding in findings:
            self.check_finding(finding)
            self.assertIn(finding["exception"].rpartition(".")[2], outcome.stdout)
        for label in ("Add expense", "Split the bill", "Undo delete"):
            self.assertIn(label.lower(), outcome.stdout.lower())

    def check_run(self, report: Json) -> None:
        self.assertEqual(report["format"], 1)
        self.assertEqual(report["app"]["package"], PACKAGE)
        digest = hashlib.sha256((RUNTIME / "demo.apk").read_bytes()).hexdigest()
        self.assertEqual(report["app"]["sha256"], digest)
        self.assertIs(report["launched"], True)
        self.assertGreater(report["events"], 0)
        for phase in ("startup", "exploring", "triage"):
            self.assertGreater(report["seconds"][phase], 0)
        self.assertEqual(report["limits"], [])

    def check_coverage(self, coverage: Json) -> None:
        for measure in ("lines", "methods", "branches"):
            covered, total = coverage[measure]["covered"], coverage[measure]["total"]
            self.assertTrue(total / 2 < covered <= total, coverage)
        self.assertEqual(coverage["activities"]["covered"], 3)
        self.assertEqual(coverage["activities"]["total"], 3)

    def check_finding(self, finding: Json) -> None:
        self.assertRegex(finding["id"], "^[0-9a-f]{8}$")
        self.assertEqual(finding["kind"], "crash")
        self.assertEqual(finding["verdict"], "confirmed")
        self.assertEqual(finding["reach"], "user")
        self.assertIn(finding["found_by"], ("guided", "triage"))
        self.assertGreaterEqual(len(finding["steps"]), 3)
        self.assertEqual(finding["file"], f"findings/{finding['id']}.json")
        self.assertEqual(json.loads((self.out / finding["file"]).read_text())["id"], finding["id"])

        frame = next(frame for frame in finding["frames"] if frame.startswith(PACKAGE))
        file, line = frame.removesuffix(")").partition("(")[2].split(":")
        expected_file, expected_code = BUGS[finding["exception"]]
        self.assertEqual(file, expected_file)
        source = (ROOT / "tests/apps/demo/src" / file).read_text().splitlines()
        self.assertIn(expected_code, source[int(line) - 1])
