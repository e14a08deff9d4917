"""The strategies `disturb` and `independence`."""

import json

from harness import EndToEndTest, Json, messages

LOST_TEXT = '"Comment" in MainActivity$Form should still be "{}", but is empty'
OTHER_LOSSES = [
    '"Urgent" in MainActivity$Options should still be on, but is off',
    'The dialog "Sure?" in MainActivity$Question should still be open, but is gone',
    "The page of MainActivity$Wizard should still show, but it shows another page",
]


def page_of(finding: Json) -> str:
    return str(finding["steps"][0]["target"]["label"]).lower()


class ComparingTest(EndToEndTest):
    def test_each_loss_is_found_once_and_is_gone_in_the_twin(self) -> None:
        apk, twin = self.build_app("data-loss"), self.build_twin("data-loss")
        self.assertEqual(
            self.explore(twin, "--strategy", "disturb", events=400, status=0)["findings"], []
        )
        options = ("--strategy", "disturb", "--fail-on", "warning")
        report = self.explore(apk, *options, events=400, status=1)
        steps = [step for each in report["findings"] for step in each["steps"]]
        [typed] = [step["text"] for step in steps if step["action"] == "type"]
        self.assertEqual(messages(report), sorted([LOST_TEXT.format(typed), *OTHER_LOSSES]))
        self.assertEqual(
            [(each["severity"], each["verdict"]) for each in report["findings"]],
            2 * [("warning", "confirmed")] + 2 * [("note", "likely")],
        )
        self.assertEqual((self.out / "report.html").read_text().count("Expected: without"), 4)
        [choice] = [each for each in report["findings"] if "Urgent" in each["message"]]
        self.assertEqual(choice["kind"], "data-loss")
        inserted = [step["action"] for step in choice["steps"] if step.get("inserted")]
        self.assertEqual(inserted, ["kill", "launch", "wait"])
        [dialog] = [each for each in report["findings"] if "dialog" in each["message"]]
        self.capuchin("replay", apk, self.out / dialog["file"], status=1)
        self.capuchin("replay", twin, self.out / dialog["file"], status=0)

    def test_an_app_that_has_restarted_itself_keeps_its_page(self) -> None:
        steps: list[Json] = [
            {"action": "tap", "target": {"label": label}} for label in ("Restart", "Form")
        ]
        steps += [{"action": "key", "key": 3}, {"action": "launch"}]
        steps += [{"action": "type", "target": {"label": "Comment"}, "text": "still here"}]
        (self.folder / "steps.json").write_text(json.dumps({"format": 1, "steps": steps}))
        self.capuchin("replay", self.build_twin("data-loss"), "steps.json", status=0)

    def test_an_ignored_view_is_not_compared(self) -> None:
        config = self.folder / "capuchin.toml"
        config.write_text('[ignore]\nviews = ["Comment", "Urgent"]\n')
        options = ("--strategy", "disturb", "--config", config)
        report = self.explore(self.build_app("data-loss"), *options, events=400, status=0)
        self.assertEqual(messages(report), OTHER_LOSSES[1:])

    def test_each_logic_bug_is_found_and_is_gone_in_the_twin(self) -> None:
        apk, twin = self.build_app("logic-bugs"), self.build_twin("logic-bugs")
        options = ("--strategy", "independence", "--fail-on", "likely")
        clean = self.explore(twin, *options, events=3000, status=0)
        self.assertEqual(clean["findings"], [])
        self.assertGreater(clean["independence"]["finished"], 50)
        findings = self.explore(apk, *options, events=8000, status=1)["findings"]
        self.assertEqual(
            {page_of(each) for each in findings}, {"diary", "notes", "player", "radio", "shopping"}
        )
        self.assertEqual(
            {(each["kind"], each["verdict"]) for each in findings}, {("logic", "likely")}
        )
        self.capuchin("replay", apk, self.out / findings[0]["file"], status=1)
        self.capuchin("replay", twin, self.out / findings[0]["file"], status=0)

    def test_a_users_sequence_is_a_seed(self) -> None:
        seed = self.folder / "seed.json"
        steps = [{"action": "tap", "target": {"label": label}} for label in ("Player", "Play")]
        seed.write_text(json.dumps({"format": 1, "steps": steps}))
        options = ("--strategy", "independence", "--seed-test", seed, "--bound", "seed-length=1")
        report = self.explore(self.build_app("logic-bugs"), *options, events=900, status=0)
        [finding] = report["findings"]
        self.assertEqual(
            [step.get("inserted", False) for step in finding["steps"]], [False, True, True, False]
        )

        seed.write_text(json.dumps({"format": 1, "steps": steps[1:]}))
        report = self.explore(self.build_app("logic-bugs"), *options, events=900, status=3)
        self.assertIn("step 1 of a seed test could not be taken", report["reason"])
