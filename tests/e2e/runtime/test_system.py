"""What the system does to an app, shown by replaying steps on tests/apps/scripted."""

import json

from harness import EndToEndTest, Json

HOME: Json = {"action": "key", "key": 3}
BACK: Json = {"action": "key", "key": 4}
LAUNCH: Json = {"action": "launch"}


def tap(label: str) -> Json:
    target = {"window": "activity", "class": "android.widget.Button", "id": "", "index": 0}
    return {
        "action": "tap",
        "target": target | {"label": label, "bounds": [0, 0, 0, 0]},
        "points": [[0, 0]],
    }


def configure(**change: object) -> Json:
    return {"action": "configure", **change}


class SystemTest(EndToEndTest):
    def replay(self, *steps: Json) -> str:
        finding = {
            "format": 1,
            "app": {"package": "fixture.scripted", "sha256": ""},
            "seed": 1,
            "device": {
                "api_level": 35,
                "width": 720,
                "height": 1280,
                "density": 320,
                "locale": "en-US",
            },
            "entry": {"kind": "activity", "component": "fixture.scripted.MainActivity"},
            "reach": "user",
            "id": "00000000",
            "exception": "",
            "steps": steps,
        }
        file = self.folder / "steps.json"
        file.write_text(json.dumps(finding))
        return self.capuchin("replay", self.build_app("scripted"), file, status=0).stdout

    def story_of(self, *steps: Json) -> list[str]:
        output = self.replay(*steps, tap("Tell"))
        story = output.partition("IllegalStateException: ")[2].partition("\n")[0]
        return story.removesuffix("; ").split("; ")

    def test_each_change_of_configuration_makes_the_activity_anew(self) -> None:
        story = self.story_of(
            configure(landscape=True),
            configure(dark=True),
            configure(font_percent=130),
            configure(locale="de-DE", landscape=False, dark=False, font_percent=100),
            configure(locale="en-US"),
        )
        kinds = ["wide", "wide dark", "wide dark large", "tall de_DE", "tall"]
        self.assertEqual(story, ["create tall", *(f"create {kind} again" for kind in kinds)])

    def test_an_activity_is_told_of_the_changes_that_it_handles(self) -> None:
        story = self.story_of(
            tap("Steady"),
            configure(landscape=True),
            configure(dark=True),
            configure(font_percent=130),
        )
        self.assertEqual(
            story, ["create tall", "create steady", "told wide", "told wide dark", "create steady"]
        )

    def test_home_keeps_the_process_and_its_death_keeps_only_files_and_saved_state(self) -> None:
        story = self.story_of(HOME, LAUNCH, {"action": "kill"}, LAUNCH)
        self.assertEqual(story, ["create tall", "restart", "create tall in a new process"])

    def test_a_permission_can_be_denied_and_then_granted(self) -> None:
        story = self.story_of(tap("Ask"), BACK, tap("Ask"), {"action": "accept"})
        self.assertEqual(story, ["create tall", "denied but may explain", "granted"])

    def test_a_step_can_land_while_background_work_is_pending(self) -> None:
        story = self.story_of(
            tap("Work"), tap("Work") | {"settle_ms": 100}, configure(landscape=True)
        )
        self.assertEqual(story, ["create tall", "done", "create wide again", "done too late"])

    def test_two_fingers_arrive_together_and_a_toast_is_read(self) -> None:
        pinch = {"action": "pinch", "points": [[300, 1000], [100, 1000], [400, 1000], [600, 1000]]}
        output = self.replay(pinch, tap("Toast"), tap("Tell"))
        self.assertIn('2. Tap "Toast"\n     The app says: Saved\n', output)
        self.assertIn("create tall; fingers 500 apart;", output)
