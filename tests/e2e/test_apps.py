"""One test for each app that has a test.toml. docs/internals/development.md describes that file."""

import shutil
import tomllib
from functools import partialmethod

from harness import ROOT, EndToEndTest, Json, limits, options_in


class AppsTest(EndToEndTest):
    def check(self, name: str, settings: Json) -> None:
        self.assertLessEqual(
            set(settings), {"events", "finds", "limits", "unanswered", "obstacle", "offline"}
        )
        apk = self.build_app(name)
        report = self.explore(
            apk,
            *options_in(settings),
            events=settings["events"],
            status=1 if settings["finds"] else 0,
        )
        self.assert_confirmed(report, settings["finds"])
        self.assertLessEqual(set(settings.get("limits", [])), limits(report))
        unanswered = {call["what"] for call in report["unanswered_calls"]}
        self.assertLessEqual(set(settings.get("unanswered", [])), unanswered)
        if settings.get("obstacle"):
            self.check_replay_and_twin(name, settings, report)

    def check_replay_and_twin(self, name: str, settings: Json, report: Json) -> None:
        apk, twin = self.build_app(name), self.build_twin(name)
        alone = shutil.copytree(self.out / "findings", self.folder / "alone")
        shutil.rmtree(self.out)

        for finding in report["findings"]:
            file = alone / f"{finding['id']}.json"
            self.assertIn(finding["exception"], self.capuchin("replay", apk, file, status=1).stdout)
        self.capuchin("replay", twin, file, status=0)

        twin_report = self.explore(twin, *options_in(settings), events=settings["events"], status=0)
        self.assertEqual(twin_report["findings"], [])
        self.assertTrue(twin_report["launched"])


for file in (ROOT / "tests/apps").glob("*/test.toml"):
    test = partialmethod(AppsTest.check, file.parent.name, tomllib.loads(file.read_text()))
    setattr(AppsTest, f"test_{file.parent.name}", test)
