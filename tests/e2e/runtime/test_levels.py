"""Android 16 and 17: which level an app runs on, and that each keeps what the oldest does."""

import tomllib
from functools import partialmethod

from harness import ROOT, EndToEndTest, options_in

# Between them, these use each part of the runtime that differs by level.
APPS = ["camera", "components", "libcore", "media", "services", "special-access", "typed-text"]


class LevelsTest(EndToEndTest):
    def test_the_target_is_the_default_and_a_finding_replays_on_its_own_level(self) -> None:
        apk = self.build_app("levels")
        usual = self.explore(apk, events=40, status=0)
        self.assertEqual((usual["api_level"], usual["findings"]), (36, []))

        older = self.explore(apk, "--phone", "api35", events=40, status=1)
        self.assert_confirmed(older, ["planted: old way back"])
        self.capuchin(
            "replay", apk, self.out / f"findings/{older['findings'][0]['id']}.json", status=1
        )

    def test_a_newer_level_draws_behind_the_bars_and_does_not_turn_a_tablet(self) -> None:
        apk = self.build_app("levels")
        for phone, text in {
            "api35,800x1280": "API 35, below the status bar, sideways",
            "api36": "API 36, behind the status bar, sideways",
            "api37,800x1280": "API 37, behind the status bar, upright",
        }.items():
            self.assertIn(text, self.shell(apk, options=("--phone", phone)))

    def check_apps(self, level: int) -> None:
        for name in APPS:
            with self.subTest(name):
                settings = tomllib.loads((ROOT / "tests/apps" / name / "test.toml").read_text())
                apk, phone = self.build_app(name), f"api{level}"
                report = self.explore(
                    apk,
                    "--phone",
                    phone,
                    *options_in(settings),
                    events=settings["events"],
                    status=1,
                )
                self.assert_confirmed(report, settings["finds"])

    test_apps_on_36 = partialmethod(check_apps, 36)
    test_apps_on_37 = partialmethod(check_apps, 37)
