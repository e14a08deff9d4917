"""Debian's adb server between the engine and `capuchin serve`, in a network of their own."""

import re
import socket
import subprocess
import time
from pathlib import Path

from harness import RUNTIME, Argument, EndToEndTest

DEMO = RUNTIME / "demo.apk"
PACKAGE = "org.example.splitter"
ADB_PORT = 15037


class AdbTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.env |= {"ANDROID_ADB_SERVER_PORT": str(ADB_PORT), "HOME": str(self.folder)}
        self.env.pop("ADB_SERVER_SOCKET", None)
        self.server = subprocess.Popen(
            ["adb", "server", "nodaemon"], env=self.env, stderr=subprocess.DEVNULL
        )
        self.addCleanup(self.server.wait)
        self.addCleanup(self.server.kill)
        while not self.is_server_up():
            self.assertIsNone(self.server.poll())
            time.sleep(0.05)
        self.daemons: dict[str, subprocess.Popen[bytes]] = {}

    def is_server_up(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", ADB_PORT)) == 0

    def serve(self, *options: Argument, apk: Path = DEMO) -> str:
        """Returns the serial of a new device, which has the app."""
        daemon = self.start("serve", apk, "--port", 0, *options)
        assert daemon.stdout is not None
        for line in daemon.stdout:
            if found := re.search(r"adb connect (\S+)", line.decode()):
                self.daemons[found[1]] = daemon
                self.adb(found[1], "connect", found[1])
                self.adb(found[1], "wait-for-device")
                return found[1]
        self.fail(self.finish(daemon, 0))

    def adb(self, serial: str, *arguments: Argument, status: int = 0) -> str:
        result = subprocess.run(
            ["adb", "-s", serial, *map(str, arguments)],
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result)
        return result.stdout + result.stderr

    def state_of(self, serial: str) -> str:
        """All that a run may change on a phone."""
        names = ("accelerometer_rotation", "user_rotation", "font_scale")
        settings = "".join(f"settings get system {name}; " for name in names)
        rest = "cmd uimode night; pm list packages; ls /data/local/tmp"
        return self.adb(serial, "shell", settings + rest)
