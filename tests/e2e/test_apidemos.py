import subprocess
from pathlib import Path

from harness import ROOT, EndToEndTest


class ApiDemosTest(EndToEndTest):
    def test_explores_an_app_of_other_people(self) -> None:
        apk = Path(subprocess.check_output([ROOT / "scripts/apidemos"], text=True).rstrip("\n"))
        report = self.explore(apk, "--fail-on", "never", events=200, status=0)
        self.assertEqual(report["app"]["package"], "io.appium.android.apis")
        self.assertTrue(report["launched"])
        self.assertEqual(report["events"], 200)
        self.assertGreaterEqual(report["coverage"]["activities"]["covered"], 5)
        self.assertGreater(report["coverage"]["lines"]["covered"], 100)
