"""The ways to steer a run."""

import json

from harness import EndToEndTest

PASSWORD = "a=b, c"
LOG_IN = [
    {"action": "type", "target": {"label": "Password"}, "text": PASSWORD},
    {"action": "tap", "target": {"label": "Log in"}},
]


class ModesTest(EndToEndTest):
    def test_what_only_an_approximate_action_can_cause_is_pruned(self) -> None:
        apk = self.build_app("intercepted")
        report = self.explore(apk, "--actions", "approximate", events=30, status=1)
        found = {finding["message"]: finding for finding in report["findings"]}
        self.assertEqual(found["planted: guarded"]["verdict"], "pruned")
        self.assertEqual(found["planted: guarded"]["impossible_step"], 1)
        self.assertEqual(found["planted: open"]["verdict"], "confirmed")
        self.assertNotIn("approximate", found["planted: open"]["steps"][0])

    def test_approximate_findings_are_confirmed_by_touches(self) -> None:
        apk = self.build_app("controls")
        report = self.explore(apk, "--actions", "approximate", events=400, status=1)
        names = ["action key", "far row", "picker", "slider"]
        self.assert_confirmed(report, [f"planted: {name}" for name in names])
        self.assertNotIn("approximate", str(report["findings"]))

    def test_a_finding_names_only_what_it_needs_of_its_phone(self) -> None:
        phones = ("--phone", "light", "--phone", "600x960,de-DE,dark")
        report = self.explore(self.build_app("conditions"), *phones, events=300, status=1)
        self.assert_confirmed(report, ["planted: tablet"])
        self.assertEqual(report["findings"][0]["needs"], ["a screen of 600x960 dp"])

    def test_an_input_rule_gets_past_a_password(self) -> None:
        rule = ("--input", f"pass*={PASSWORD}")
        report = self.explore(self.build_app("conditions"), *rule, events=40, status=1)
        self.assert_confirmed(report, ["planted: inside"])

    def test_a_script_is_explored_onwards_from_and_a_wrong_one_is_named(self) -> None:
        apk, script = self.build_app("conditions"), self.folder / "script.json"
        script.write_text(json.dumps({"format": 1, "steps": LOG_IN}))
        report = self.explore(apk, "--script", script, events=20, status=1)
        self.assert_confirmed(report, ["planted: inside"])

        script.write_text(json.dumps({"format": 1, "steps": [*LOG_IN, LOG_IN[1]]}))
        report = self.explore(apk, "--script", script, events=20, status=3)
        self.assertIn('step 3 of the script (Tap "Log in")', report["reason"])

    def test_the_shell_saves_a_picture_and_steps_that_replay(self) -> None:
        apk = self.build_app("dialog")
        output = self.shell(apk, "1", "screenshot a.png", "2", "save steps.json")
        self.assertIn('2. Tap "Really delete" in the dialog', output)
        self.assertIn("planted: dialog", output)
        self.assertTrue((self.folder / "a.png").read_bytes().startswith(b"\x89PNG"))
        self.capuchin("replay", apk, self.folder / "steps.json", status=1)
