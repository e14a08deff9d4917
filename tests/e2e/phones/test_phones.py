"""`--device`, through adb, on phones that `capuchin serve` plays."""

import json
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from harness import Argument, Json
from support.adb_harness import DEMO, PACKAGE, AdbTest
from support.archives import split_app
from support.namespaces import leave_the_network

BUGS = [
    "java.lang.ArithmeticException",
    "java.lang.NullPointerException",
    "java.lang.NumberFormatException",
]
# As old a phone as any.
NO_SERVER = ("--without", "app_process", "--without", "shell_v2")


def setUpModule() -> None:
    leave_the_network()


def limits(report: Json) -> str:
    return "\n".join(limit["what"] for limit in report["limits"])


def without_notes(report: Json) -> list[Json]:
    return [finding for finding in report["findings"] if finding["severity"] != "note"]


class PhonesTest(AdbTest):
    def start_on(self, serial: str, *options: Argument) -> subprocess.Popen[bytes]:
        return self.start("test", DEMO, "--device", serial, "--wipe", "--out", self.out, *options)

    def replay(self, finding: Path, *options: Argument) -> None:
        self.capuchin("replay", DEMO, finding, *options, status=1)

    def check_demo(self, serial: str, *others: str) -> Json:
        """Each back end finds the three crashes, and proves those of the other."""
        own = self.folder / "embedded"
        self.capuchin("demo", "--out", own, status=1)
        embedded = without_notes(json.loads((own / "report.json").read_bytes()))
        for finding in embedded:
            self.replay(own / finding["file"], "--device", serial, "--wipe")
        self.adb(serial, "shell", f"pm uninstall {PACKAGE}; settings put system font_scale 1.15")
        before = self.state_of(serial)
        self.finish(self.start_on(serial, "--events", 2000, *others), 1)
        self.assertEqual(self.state_of(serial), before)
        report = self.report()
        findings = without_notes(report)
        self.assertCountEqual([each["exception"] for each in findings], BUGS)
        self.assertEqual({each["verdict"] for each in findings}, {"confirmed"})
        self.assertCountEqual([each["id"] for each in findings], [each["id"] for each in embedded])
        self.assertIn("concolic is left out", limits(report))
        self.assertTrue((self.out / report["first_screen"]).read_bytes().startswith(b"\x89PNG"))
        self.replay(self.out / findings[0]["file"], "--device", serial)
        self.replay(self.out / findings[0]["file"])
        return report

    def test_the_device_server_finds_the_demos_crashes(self) -> None:
        report = self.check_demo(self.serve("--phone", "400x800"))
        self.assertNotIn("uiautomator", limits(report))

    def test_the_fall_back_finds_them_too(self) -> None:
        report = self.check_demo(self.serve(*NO_SERVER))
        self.assertIn("the device server cannot run", limits(report))

    def take(
        self, serial: str, apk: Path, *steps: str, options: Sequence[Argument] = (), status: int
    ) -> str:
        """Each step is the label to tap, or "accept"."""
        taken = [
            {"action": "accept"}
            if step == "accept"
            else {"action": "tap", "target": {"label": step}}
            for step in steps
        ]
        file = self.folder / "steps.json"
        file.write_text(json.dumps({"format": 1, "steps": taken}))
        return str(
            self.capuchin(
                "replay", apk, file, "--device", serial, "--wipe", *options, status=status
            )
        )

    def test_splits_hangs_and_permissions_get_through_either_way(self) -> None:
        base, feature = split_app(self.build_app("dialog"))
        hang, scripted = self.build_app("hang"), self.build_app("scripted")
        for serial in (self.serve(), self.serve(*NO_SERVER)):
            options = ("--split", feature, "--device", serial, "--wipe")
            self.assert_confirmed(self.explore_on(base, *options), ["planted: dialog"])
            self.assertIn("ANR", self.take(serial, hang, "Wait", status=1))
            self.assertIn("granted", self.take(serial, scripted, "Ask", "accept", "Tell", status=1))

    def explore_on(self, apk: Path, *options: Argument) -> Json:
        self.capuchin("test", apk, "--events", 40, "--out", self.out, *options, status=1)
        return self.report()

    def test_the_device_server_hears_toasts_and_stops_a_barred_activity(self) -> None:
        serial, scripted = self.serve(), self.build_app("scripted")
        config = self.folder / "capuchin.toml"
        config.write_text('[keep_out]\nscreens = ["SteadyActivity"]\n')
        told = self.take(
            serial, scripted, "Toast", "Steady", options=("--config", config), status=3
        )
        self.assertIn("The app says: Saved", told)
        self.assertIn("step 2", told)

    def test_a_start_that_the_phone_refuses_is_no_pass(self) -> None:
        config = self.folder / "capuchin.toml"
        config.write_text('[app]\nlauncher = "MainActivity"\n')
        options = ("--device", self.serve(), "--wipe", "--config", config, "--events", 5)
        self.capuchin(
            "test", self.build_app("launcher-alias"), *options, "--out", self.out, status=3
        )
        self.assertFalse(self.report()["launched"])
        self.assertIn("the phone refused `am start`", limits(self.report()))

    def test_the_phone_is_asked_for_and_left_as_it_was(self) -> None:
        serial = self.serve()
        self.assertIn(serial, self.capuchin("test", DEMO, "--device", "none", status=2).stderr)
        self.assertIn("--wipe", self.capuchin("test", DEMO, "--device", serial, status=2).stderr)
        before = self.state_of(serial)

        run = self.start_on(serial)
        self.wait_until_turned(serial)
        run.kill()
        self.finish(run, -signal.SIGKILL)
        self.assertNotEqual(self.state_of(serial), before)

        run = self.start_on(serial)
        self.wait_for_line(run, "Putting back")
        self.wait_until_turned(serial)
        run.send_signal(signal.SIGINT)
        run.communicate()
        self.assertEqual(self.state_of(serial), before)

    def wait_until_turned(self, serial: str) -> None:
        while self.adb(serial, "shell", "settings get system accelerometer_rotation") != "0\n":
            time.sleep(0.1)

    def wait_for_line(self, run: subprocess.Popen[bytes], start: str) -> None:
        assert run.stderr is not None
        self.assertTrue(any(line.decode().startswith(start) for line in run.stderr))

    def test_two_phones_share_a_run_and_a_pulled_cable_loses_nothing(self) -> None:
        first, second = self.serve(), self.serve("--phone", "400x800")
        run = self.start_on(first, "--device", second, "--time", "1h")
        for serial in (first, second):
            # The second crash shows that the engine has seen the first.
            while self.adb(serial, "logcat", "-d", "-b", "crash").count("FATAL EXCEPTION") < 2:
                self.assertIsNone(run.poll())
                time.sleep(0.5)
        for daemon in self.daemons.values():
            daemon.kill()
            daemon.communicate()
        stderr = run.communicate()[1].decode()
        # Triage runs beside exploring, so it may have confirmed a crash by then.
        is_confirmed = any(each["verdict"] == "confirmed" for each in self.report()["findings"])
        self.assertEqual(run.returncode, 1 if is_confirmed else 3, stderr)
        self.assertIn("is no longer attached", stderr)
        self.assertIn("could not be put back", stderr)
        saved = self.out / self.report()["findings"][0]["file"]
        device = json.loads(saved.read_text())["device"]
        alike = self.serve("--phone", f"{device['width'] // 2}x{device['height'] // 2}")
        self.replay(saved, "--device", alike, "--wipe")

    def test_the_agent_is_a_sound_apk_and_goes_where_no_user_can(self) -> None:
        serial = self.serve()
        before = self.state_of(serial)
        steps = self.folder / "forced.json"
        intent = {
            "action": "",
            "component": f"{PACKAGE}.SettleActivity",
            "verbatim": True,
            "forced": True,
        }
        steps.write_text(
            json.dumps({"format": 1, "steps": [{"action": "intent", "intent": intent}]})
        )
        refusal = self.capuchin("replay", DEMO, steps, "--device", serial, status=2)
        self.assertIn("needs the agent", refusal.stderr)

        options = ("--resign", "--strategy", "callbacks,links", "--actions", "approximate")
        self.finish(self.start_on(serial, "--events", 900, *options), 1)
        report = self.report()
        self.assertEqual(report["strategies"], ["callbacks", "links"])
        self.assertIn("confirmed", {each["verdict"] for each in report["findings"]})
        self.assertIn("callbacks", {each["found_by"] for each in report["findings"]})
        self.assertEqual(self.state_of(serial), before)

        self.env["CAPUCHIN_KEY_PASSWORD"] = "wrong"
        key = ("--device", serial, "--wipe", "--agent-key", self.folder / "cache/signed/keystore")
        self.assertIn(
            "CAPUCHIN_KEY_PASSWORD", self.capuchin("replay", DEMO, steps, *key, status=3).stderr
        )
        del self.env["CAPUCHIN_KEY_PASSWORD"]
        self.capuchin("replay", DEMO, steps, *key, status=0)

        [agent] = self.folder.glob("cache/signed/*/agent.apk")
        certificates = {
            subprocess.check_output(["apksigner", "verify", "--print-certs", apk])
            for apk in (agent, agent.with_name("part0.apk"))
        }
        self.assertEqual(len(certificates), 1)
        subprocess.run(["dexdump", "-c", agent], check=True, capture_output=True)
        listing = subprocess.check_output(["dexdump", "-d", agent])
        self.assertIn(b"Lcapuchin/phone/Agent;", listing)
        self.assertNotIn(b"invoke-custom", listing)
        self.assertNotIn(b"Lcom/google/", listing)
