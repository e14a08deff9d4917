import json
from pathlib import Path
from xml.etree import ElementTree

from harness import EACH_BUTTON, Argument, EndToEndTest, Json


def covered(folder: Path) -> set[tuple[str, ...]]:
    """The lines and methods that ran, by the run's own jacoco.xml."""
    root = ElementTree.parse(folder / "jacoco.xml").getroot()
    lines: set[tuple[str, ...]] = {
        (file.attrib["name"], line.attrib["nr"])
        for file in root.iter("sourcefile")
        for line in file.iter("line")
        if line.attrib["ci"] != "0"
    }
    return lines | {
        (owner.attrib["name"], method.attrib["name"], method.attrib["desc"])
        for owner in root.iter("class")
        for method in owner.iter("method")
        if method.find("counter[@type='METHOD'][@covered='1']") is not None
    }


def counts(report: Json) -> dict[str, int]:
    return {finding["id"]: finding["count"] for finding in report["findings"]}


class ShardsTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.apk = self.build_app("limits")

    def shard(self, number: int, *options: Argument) -> tuple[Path, Json]:
        out = self.folder / f"shard {number}"
        command = ("test", self.apk, "--shard", f"{number}/2", "--out", out, "--fail-on", "never")
        self.capuchin(*command, *options, status=0)
        return out, json.loads((out / "report.json").read_bytes())

    def test_two_shards_merge_to_the_union(self) -> None:
        (one, first), (two, second) = (self.shard(n, *EACH_BUTTON) for n in (1, 2))
        self.assertTrue(covered(one) - covered(two) and covered(two) - covered(one))
        self.assertNotEqual(set(counts(first)), set(counts(second)))

        outcome = self.capuchin("merge", one, two, "--out", self.out, status=1)
        merged = self.report()
        self.assertEqual(covered(self.out), covered(one) | covered(two))
        both = counts(first).keys() | counts(second).keys()
        sums = {id: counts(first).get(id, 0) + counts(second).get(id, 0) for id in both}
        self.assertEqual(counts(merged), sums)
        self.assertEqual(merged["events"], first["events"] + second["events"])
        finding = self.out / merged["findings"][0]["file"]
        self.assertIn(f"replay '{self.apk}' '{finding}'", outcome.stdout)
        self.capuchin("replay", self.apk, finding, status=1)

    def test_the_shards_meet_the_requirements_together(self) -> None:
        one, _ = self.shard(1, "--events", 1, "--min-coverage", 100)
        alone = self.capuchin("merge", one, "--out", self.out, status=3)
        self.assertRegex(alone.stderr, "lacks shard 2/2, and covered .* where 100% is required")
        two, _ = self.shard(2, "--events", 1)
        self.capuchin("merge", one, two, "--out", one, "--min-coverage", 1, status=0)

        saved = (two / "run.saved").read_bytes()
        for content, complaint in [
            (saved[:-1], "damaged"),
            (saved.replace(b"run 1", b"run 2", 1), "later version"),
            (b"{}", "not a saved run"),
        ]:
            (self.folder / "bad").write_bytes(content)
            refusal = self.capuchin("merge", two, self.folder / "bad", "--out", two, status=2)
            self.assertIn(complaint, refusal.stderr)
        self.assertIn("twice", self.capuchin("merge", two, two / "run.saved", status=2).stderr)
        other = ("test", self.build_app("dialog"), "--resume", "--out", two)
        self.assertIn("another app", self.capuchin(*other, status=2).stderr)
        again: tuple[Argument, ...] = ("test", self.apk, "--resume", "--out", two)
        self.assertIn("another shard", self.capuchin(*again, status=2).stderr)
        again += ("--shard", "2/2")
        self.assertIn("other options", self.capuchin(*again, "--allow-network", status=2).stderr)
        self.assertIn("--baseline", self.capuchin(*again, "--baseline", two, status=2).stderr)
        self.assertEqual((two / "run.saved").read_bytes(), saved)
