"""Planting crashes in an APK."""

import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from bench.errors import BadInputError
from bench.planting import Site, plant, with_crash

SMALI = """.class public Lorg/example/Notes;
.super Ljava/lang/Object;
.method static autosave()V
    .registers 1
    const-string v0, "Saved"
    return-void
.end method
.method static save()V
    .registers 20
    const-string v0, "Saving"
    const-string v19, "Saved it"
    return-void
.end method
"""
SAVED = Site("org.example.Notes", "save()V", "Saved")


class PlantingTest(unittest.TestCase):
    def test_the_crash_comes_before_that_string_in_that_method(self) -> None:
        before, after = with_crash(SMALI, SAVED).split("throw v19")
        self.assertIn('"Saving"', before)
        self.assertIn('"Saved it"', after)

    def test_a_string_of_another_method_is_refused(self) -> None:
        with self.assertRaises(BadInputError):
            with_crash(SMALI, Site("org.example.Notes", "autosave()V", "Saving"))

    def test_the_changed_class_hides_the_original(self) -> None:
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (home / "Notes.smali").write_text(SMALI)
        subprocess.run(["smali", "a", "-o", "classes.dex", "Notes.smali"], cwd=home, check=True)
        with zipfile.ZipFile(home / "old.apk", "w") as apk:
            apk.write(home / "classes.dex", "classes.dex")
            apk.writestr("assets/classes.dex", "kept")
        plant(home / "old.apk", [SAVED.edit()], home / "new.apk")
        with zipfile.ZipFile(home / "new.apk") as apk:
            self.assertIn(b"IllegalStateException", apk.read("classes.dex"))
            self.assertEqual(apk.read("classes2.dex"), (home / "classes.dex").read_bytes())
            self.assertEqual(apk.read("assets/classes.dex"), b"kept")
