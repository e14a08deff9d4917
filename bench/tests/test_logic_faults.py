"""Planting faults that do not crash."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from bench.errors import BadInputError
from bench.logic_faults import Method, with_fault, with_trigger

SMALI = """.class public Lorg/example/Notes;
.super Ljava/lang/Object;
.method public sort()V
    .registers 1
    return-void
.end method
.method public save(J[JLjava/lang/String;)J
    .registers 5
    return-wide p1
.end method
.method private drop(J[JLjava/lang/String;)J
    .registers 5
    return-wide p1
.end method
"""
SORT = Method.parse("org.example.Notes.sort()V")
SAVE = Method.parse("org.example.Notes.save(J[JLjava/lang/String;)J")


class LogicFaultsTest(unittest.TestCase):
    def armed_part(self, instead: str) -> str:
        smali = with_fault(with_trigger(SMALI, SORT, SAVE), SAVE, instead)
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (home / "Notes.smali").write_text(smali)
        subprocess.run(["smali", "a", "-o", "classes.dex", "Notes.smali"], cwd=home, check=True)
        self.assertIn(b"save$sound", (home / "classes.dex").read_bytes())
        self.assertRegex(smali, r"sort\(\)V\n.*\n.*armPlantedFault")
        return smali.split(":sound\n")[1]

    def test_an_armed_method_returns_at_once(self) -> None:
        self.assertNotIn("invoke", self.armed_part("nothing"))

    def test_an_armed_method_runs_once_more(self) -> None:
        self.assertRegex(self.armed_part("twice"), r"^ *invoke.*\{p0 \.\. p4\}.*save\$sound.*\s*$")

    def test_an_armed_method_calls_another(self) -> None:
        self.assertRegex(self.armed_part("drop"), r"invoke-direct.*->drop.*\n.*\n *return-wide")

    def test_a_method_that_is_not_there_is_refused(self) -> None:
        with self.assertRaises(BadInputError):
            with_fault(SMALI, SAVE, "sort")
