"""Getting past a login, by each kind of file that a user may have."""

import json
from pathlib import Path
from urllib.parse import quote

from harness import HOSTILE_INPUTS, HOSTILE_TEXT, EndToEndTest, Json, messages

PASSWORD = "a=b, c"
INSIDE = "planted: folder of ${APP_PASSWORD}"

LOG_IN = """
[[when]]
screen = "LoginActivity"
steps = [
  { type = "me@example.com", into = "Email" },
  { type = "${APP_PASSWORD}", into = "Password" },
  { tap = "Log in" },
  { expect = "Inbox" },
]
"""
KEEP_OUT = """
[keep_out]
views = ["Log out"]
screens = ["BillingActivity"]
"""

MAESTRO = """appId: fixture.login
---
- launchApp
- tapOn: Email
- inputText: me@example.com
- tapOn: Pass.*
- inputText: ${APP_PASSWORD}
- tapOn: Log in
"""

ROBO = """// Robo allows comments.
[{"maxNumberOfRuns": 100, "contextDescriptor": {"condition": "app_under_test_shown"},
  "actions": [{"eventType": "ELEMENT_IGNORED", "elementDescriptors": [{"text": "Log out"}]}]}]
"""


class LoginTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.apk = self.build_app("login")
        self.env["APP_PASSWORD"] = PASSWORD

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def run_with(self, toml: str, *options: str, events: int = 300, status: int = 1) -> Json:
        self.config = self.write("capuchin.toml", toml)
        return self.explore(
            self.apk, "--config", self.config, *options, events=events, status=status
        )

    def test_without_keep_out_rules_it_logs_out(self) -> None:
        self.assert_confirmed(
            self.run_with(LOG_IN), [INSIDE, "planted: billed", "planted: logged out"]
        )

    def test_the_mix_keeps_out_too(self) -> None:
        report = self.run_with(LOG_IN + KEEP_OUT, events=2000)
        crashes = [each["message"] for each in report["findings"] if each["kind"] == "crash"]
        self.assertIn(INSIDE, crashes)
        self.assertFalse({"planted: billed", "planted: logged out"} & set(crashes))
        self.assertEqual(report["rule_troubles"], [])

    def test_no_strategy_logs_out_and_the_secret_is_nowhere(self) -> None:
        report = self.run_with(
            LOG_IN + KEEP_OUT, "--strategy", "guided,monkey,systematic", events=2000
        )
        self.assert_confirmed(report, [INSIDE])
        self.assertEqual(report["rule_troubles"], [])
        for file in self.out.rglob("*.*"):
            for spelling in PASSWORD, quote(PASSWORD):
                self.assertNotIn(spelling.encode(), file.read_bytes(), file)
        finding = self.out / report["findings"][0]["file"]
        worker_logs = "".join(file.read_text() for file in self.out.glob("logs/*"))
        for log in json.loads(finding.read_text())["log"], worker_logs:
            self.assertIn("trying ${APP_PASSWORD}", log)
            self.assertIn("query ${APP_PASSWORD:encoded};", log)
            self.assertRegex(log, r"basic \w{70}\$\{APP_PASSWORD:encoded\}=\n")

        self.assertNotIn(PASSWORD, self.capuchin("replay", self.apk, finding, status=1).stdout)
        del self.env["APP_PASSWORD"]
        self.assertIn("APP_PASSWORD", self.capuchin("replay", self.apk, finding, status=2).stderr)

    def test_a_maestro_flow_logs_in_and_a_robo_script_keeps_out(self) -> None:
        files = (
            "--script",
            self.write("in.yaml", MAESTRO),
            "--config",
            self.write("robo.json", ROBO),
        )
        report = self.explore(self.apk, *files, events=300, status=1)
        self.assert_confirmed(report, [INSIDE, "planted: billed"])

    def test_a_failed_login_does_not_pass_and_is_shown_with_its_screen(self) -> None:
        self.env["APP_PASSWORD"] = "mistaken"
        report = self.run_with(LOG_IN, "--require-screen", "InboxActivity", events=60, status=3)
        self.assertIn("never reached InboxActivity", report["reason"])
        trouble = report["rule_troubles"][0]
        self.assertRegex(trouble["problem"], 'capuchin.toml:8 failed: "Inbox" is not on the screen')
        self.assertEqual(trouble["activity"], "fixture.login.LoginActivity")
        self.assertIn("me@example.com", trouble["texts"])

    def test_the_phone_gets_its_locale_permissions_and_files_and_assertions_hold(self) -> None:
        self.write("licence.txt", "paid")
        more = """
            [phone]
            locale = "de-DE"
            grant = ["CAMERA"]
            [[file]]
            from = "licence.txt"
            to = "files/"
            [[assert]]
            screen = "InboxActivity"
            visible = ["Inbox", "Folders"]
            """
        report = self.run_with(LOG_IN + KEEP_OUT + more)
        broken = '"Inbox" must be visible on InboxActivity'
        self.assert_confirmed(report, [broken, INSIDE, "planted: provided for"])
        for finding in report["findings"]:
            file = self.out / finding["file"]
            self.capuchin("replay", self.apk, file, "--config", self.config, status=1)
        [asserted] = [each for each in report["findings"] if each["message"] == broken]
        flow = self.capuchin("export", self.out / asserted["file"], "--as", "maestro", status=0)
        told = self.capuchin("replay", self.apk, self.write("flow.yaml", flow.stdout), status=3)
        self.assertIn('"Inbox" is not on the screen', told.stderr)
        self.assertIn("licence.txt", self.capuchin("replay", self.apk, file, status=2).stderr)

    def test_a_baseline_passes_what_it_knew_and_tells_what_was_fixed(self) -> None:
        old = self.run_with(LOG_IN + KEEP_OUT)["findings"][0]["id"]
        baseline = ("--baseline", str(self.out.rename(self.folder / "before")))
        report = self.run_with(LOG_IN + KEEP_OUT, *baseline, events=60, status=0)
        self.assertEqual(
            [(each["id"], each["state"]) for each in report["baseline"]], [(old, "still-there")]
        )

        # The same build is to blame for nothing, though this run gets further.
        report = self.run_with(LOG_IN, *baseline, status=0)
        more = [each for each in report["findings"] if each["id"] != old and each["known"]]
        self.assertEqual(messages({"findings": more}), ["planted: billed", "planted: logged out"])

        self.apk = self.build_twin("login")
        report = self.run_with(LOG_IN + KEEP_OUT, *baseline, events=60, status=0)
        self.assertEqual(report["baseline"][0]["state"], "fixed")

    def test_exported_flows_reproduce_their_crash_when_read_back(self) -> None:
        report = self.explore(self.apk, *HOSTILE_INPUTS, events=400, status=1)
        finding = next(each for each in report["findings"] if "hostile" in each["message"])
        for format_, name in ("maestro", "flow.yaml"), ("robo", "robo.json"):
            exported = self.capuchin(
                "export", self.out / finding["file"], "--as", format_, status=0
            )
            self.assertEqual(exported.stderr, "")
            pictures = self.folder / format_
            flow = self.write(name, exported.stdout)
            told = self.capuchin(
                "replay", self.apk, flow, "--screenshots", pictures, status=1
            ).stdout
            self.assertIn(f"Crash {finding['id']} shows", told)
            self.assertIn(HOSTILE_TEXT, told)
            self.assertTrue((pictures / "step-004.png").read_bytes().startswith(b"\x89PNG"))
