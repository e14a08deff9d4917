"""`capuchin serve`, as adb and adbutils see it."""

import os
import subprocess

from harness import ROOT
from support.adb_harness import ADB_PORT, DEMO, PACKAGE, AdbTest
from support.namespaces import leave_the_network

PYTHON = ""

DRIVE = f"""
import re, sys, adbutils
phone = adbutils.AdbClient(port={ADB_PORT}).device(sys.argv[1])
print(phone.prop.model, tuple(phone.window_size()), phone.list_packages())

def tap(text):
    node = re.search(rf'text="{{text}}"[^>]*bounds="\\[(\\d+),(\\d+)', phone.dump_hierarchy(), re.I)
    phone.click(int(node[1]) + 9, int(node[2]) + 9)

phone.app_clear("{PACKAGE}")
phone.app_start("{PACKAGE}")
tap("Add expense")
print(phone.app_current().activity, phone.screenshot(error_ok=False).size)
phone.sync.push(b"x" * 300_000, "/sdcard/big")
print(len(phone.sync.read_bytes("/sdcard/big")), phone.shell2("false").returncode)
phone.keyevent("BACK")
print(phone.app_current().activity)
phone.uninstall("{PACKAGE}")
print(phone.list_packages())
"""


def setUpModule() -> None:
    global PYTHON
    tools = subprocess.check_output([ROOT / "scripts/python-tools"], text=True)
    PYTHON = tools.strip() + "/python"
    leave_the_network()


class ServeTest(AdbTest):
    def test_adbutils_drives_the_app(self) -> None:
        output = subprocess.check_output(
            [PYTHON, "-c", DRIVE, self.serve()], env=self.env, text=True
        )
        self.assertEqual(
            output.splitlines(),
            [
                f"Capuchin (720, 1280) ['{PACKAGE}']",
                f"{PACKAGE}.AddExpenseActivity (720, 1280)",
                "300000 1",
                f"{PACKAGE}.ExpensesActivity",
                "[]",
            ],
        )

    def test_adb_installs_copies_and_runs_commands_but_never_on_the_host(self) -> None:
        serial = self.serve()
        (self.folder / "junk.apk").write_text("no app")
        self.assertIn(
            "INSTALL_PARSE_FAILED", self.adb(serial, "install", self.folder / "junk.apk", status=1)
        )
        self.assertIn("Success", self.adb(serial, "uninstall", PACKAGE))
        self.assertIn("Success", self.adb(serial, "install", DEMO))
        start = f"am start -n {PACKAGE}/"
        self.assertIn(
            "not exported", self.adb(serial, "shell", start + ".SettleActivity", status=1)
        )
        self.adb(serial, "shell", start + ".ExpensesActivity")
        self.assertIn("ExpensesActivity", self.adb(serial, "shell", "dumpsys window | grep Focus"))
        self.adb(serial, "logcat", "-d", "-b", "crash")

        sent, back = self.folder / "sent", self.folder / "back"
        sent.write_bytes(os.urandom(1 << 20))
        self.adb(serial, "push", sent, f"/sdcard/../..{back}")
        self.assertFalse(back.exists())
        self.adb(serial, "pull", back, back)
        self.assertEqual(back.read_bytes(), sent.read_bytes())
        self.assertIn("No such file", self.adb(serial, "shell", f"cat '{sent}'", status=1))
        self.assertIn("not found", self.adb(serial, "shell", "id", status=127))
        self.assertEqual(
            self.adb(serial, "shell", "A='ü b'; false || echo \"$A\" $?; exit 7", status=7),
            "ü b 1\n",
        )
