"""An export of a bug that does not crash must fail on the app, and pass on its twin."""

import json

from harness import EndToEndTest


class ExportsTest(EndToEndTest):
    def test_a_lost_text_is_asserted_and_other_losses_are_refused(self) -> None:
        apk, twin = self.build_app("data-loss"), self.build_twin("data-loss")
        findings = self.explore(apk, "--strategy", "disturb", events=400, status=0)["findings"]
        [text] = [self.out / each["file"] for each in findings if "Comment" in each["message"]]
        # Any recreation loses the text, and a rotation is one that each format can express.
        saved = json.loads(text.read_text())
        saved["steps"] = [step for step in saved["steps"] if not step.get("inserted")]
        saved["steps"] += [{"action": "configure", "landscape": turned} for turned in (True, False)]
        text.write_text(json.dumps(saved))
        for format_, name in ("maestro", "flow.yaml"), ("robo", "robo.json"):
            exported = self.capuchin("export", text, "--as", format_, status=0)
            (self.folder / name).write_text(exported.stdout)
            failed = self.capuchin("replay", apk, name, status=3)
            self.assertIn("is not on the screen", failed.stderr)
            self.capuchin("replay", twin, name, status=0)

        [dialog] = [self.out / each["file"] for each in findings if "dialog" in each["message"]]
        refused = self.capuchin("export", dialog, "--as", "maestro", status=2)
        self.assertEqual(refused.stdout, "")
        self.assertIn("cannot be exported", refused.stderr)
