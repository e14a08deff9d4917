"""Two tests for each app in tests/libraries: its debug build, and its build through R8."""

import subprocess
import tomllib
from functools import partialmethod
from pathlib import Path

from harness import ROOT, EndToEndTest, Json, limits, messages, options_in


class LibrariesTest(EndToEndTest):
    def check(self, build: str, settings: Json) -> None:
        self.assertLessEqual(set(settings), {"events", "finds", "limits", "offline"})
        options = options_in(settings)
        printed = subprocess.check_output([ROOT / "scripts/libraries", build], text=True)
        apks = Path(printed.removesuffix("\n"))

        report = self.explore(apks / "app.apk", *options, events=settings["events"], status=1)
        self.assert_confirmed(report, settings["finds"])

        # Estimated coverage cannot show that an app of one screen is past its server's wall.
        options += ["--mapping", str(apks / "mapping.txt")] if build.endswith("-r8") else []
        twin = self.explore(apks / "twin.apk", *options, events=settings["events"], status=0)
        self.assertEqual(messages(twin), [])
        self.assertLessEqual(set(settings.get("limits", [])), limits(twin))


for file in (ROOT / "tests/libraries").glob("*/test.toml"):
    for build in (f"{file.parent.name}-debug", f"{file.parent.name}-r8"):
        test = partialmethod(LibrariesTest.check, build, tomllib.loads(file.read_text()))
        setattr(LibrariesTest, f"test_{build}", test)
