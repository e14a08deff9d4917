"""A real Ray cluster of two nodes, on the loopback of a network of its own."""

import contextlib
import json
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from harness import PROGRAM, ROOT, RUNTIME, SEED, Argument, EndToEndTest, Outcome
from support.namespaces import leave_the_network
from support.workers import PATIENCE_SECONDS, Descendant, descendants

ADDRESS = "127.0.0.1:26379"
NODE = (
    "--num-cpus=1",
    f"--memory={4 << 30}",
    f"--object-store-memory={100 << 20}",
    "--block",
    "--node-ip-address=127.0.0.1",
    "--num-gpus=0",
    "--disable-usage-stats",
)

# So that three results are merged in two steps, as thousands are.
DRIVER = """import sys, cluster.rounds, cluster.__main__
cluster.rounds.FAN_IN = 2
sys.exit(cluster.__main__.main())"""

# Stands for ./capuchin on each node, and notes what it was asked.
PROGRAM_ON_NODES = """#!/bin/sh
echo "$NODE_NAME $*" >>"$NODE_LOG"
exec "$CAPUCHIN_PROGRAM" "$@"
"""


class ClusterTest(EndToEndTest):
    tools: Path

    @classmethod
    def setUpClass(cls) -> None:
        found = subprocess.check_output([ROOT / "scripts/python-tools", "cluster"], text=True)
        cls.tools = Path(found.strip())
        leave_the_network()

    def setUp(self) -> None:
        super().setUp()
        # Ray's sockets need a short path.
        temporary = self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.log, self.program = self.folder / "commands", self.folder / "capuchin"
        self.program.write_text(PROGRAM_ON_NODES)
        self.program.chmod(0o755)
        self.env |= {
            "HOME": temporary,
            "RAY_TMPDIR": temporary,
            "TMPDIR": temporary,
            "NODE_LOG": str(self.log),
            "CAPUCHIN_PROGRAM": str(PROGRAM),
            "CAPUCHIN_LAUNCHER": str(self.program),
        }

    def start_node(self, name: str, *options: str) -> subprocess.Popen[bytes]:
        output = self.folder / f"{name}.log"
        with output.open("wb") as file:
            node = subprocess.Popen(
                [self.tools / "ray", "start", *NODE, *options],
                env=self.env | {"NODE_NAME": name, "PYTHONUNBUFFERED": "1"},
                stdout=file,
                stderr=file,
            )
        self.addCleanup(self.kill, node)
        while "--block" not in output.read_text():
            self.assertIsNone(node.poll(), output.read_text())
            time.sleep(0.2)
        return node

    def start_head(self) -> None:
        token: list[str | Path] = [self.tools / "ray", "get-auth-token", "--generate"]
        subprocess.run(token, env=self.env, capture_output=True, check=True)
        port = ADDRESS.rpartition(":")[2]
        self.start_node("head", "--head", f"--port={port}", "--include-dashboard=false")

    def kill(self, node: subprocess.Popen[bytes]) -> None:
        """As if its machine had lost power."""
        held = []
        for pid in descendants(node.pid) if node.poll() is None else []:
            with contextlib.suppress(ProcessLookupError):
                held.append(Descendant(pid))
        node.kill()
        node.wait()
        for process in held:
            process.send(signal.SIGSTOP)
        for process in held:
            process.close()

    def start_driver(self, *arguments: Argument) -> subprocess.Popen[bytes]:
        arguments += ("--seed", SEED) if "--" in arguments else ("--", "--seed", SEED)
        driver = subprocess.Popen(
            [
                self.tools / "python",
                "-B",
                "-c",
                DRIVER,
                "--address",
                ADDRESS,
                *map(str, arguments),
            ],
            cwd=self.folder,
            env=self.env | {"PYTHONPATH": str(ROOT), "NODE_NAME": "driver"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,
        )
        self.addCleanup(self.end, driver)
        return driver

    def drive(self, *arguments: Argument, status: int) -> Outcome:
        return self.finish(self.start_driver(*arguments), status)

    def explored_on(self, node: str) -> list[str]:
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [line for line in lines if line.startswith(f"{node} test ")]

    def test_the_work_of_a_lost_node_is_done_again(self) -> None:
        self.start_head()
        second = self.start_node("second", f"--address={ADDRESS}")
        driver = self.start_driver(RUNTIME / "demo.apk", "--rounds=2", "--events=300", "--out=out")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "java" not in descendants(second.pid).values():
            self.assertIsNone(driver.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        self.kill(second)
        self.finish(driver, status=1)

        (lost,) = self.explored_on("second")
        done = self.explored_on("head")
        shards = [line.partition("--shard ")[2].split()[0] for line in [lost, *done]]
        self.assertCountEqual(shards, [shards[0], "1/2", "2/2", "1/2", "2/2"])
        self.assertEqual(["--start-from" in line for line in done], [False, False, True, True])
        report = self.report()
        self.assertNotIn("reason", report)
        self.assertEqual(report["events"], 2 * 2 * 300)
        self.assertEqual([each["verdict"] for each in report["findings"]], ["confirmed"] * 3)

    def test_a_folder_of_apps_with_a_file_to_send(self) -> None:
        apps = self.folder / "my apps"
        apps.mkdir()
        shutil.copy(self.build_app("dialog"), apps)
        (apps / "broken.apk").write_text("Not an app.")
        (self.folder / "rules.toml").write_text('[phone]\nlocale = "de-DE"\n')
        self.assertIn("--fail-on", self.drive(apps, "--fail-on=often", status=2).stderr)
        self.assertIn("--send", self.drive(apps, "--send=../x", status=2).stderr)

        self.start_head()
        rules = ("--tasks=3", "--send=rules.toml", "--", "--config", "rules.toml")
        outcome = self.drive("my apps", "--rounds=1", "--events=40", "--out=out", *rules, status=1)
        self.assertIn("capuchin: my apps/broken.apk: this is not an APK", outcome.stderr)
        self.assertIn(
            "replay --config rules.toml 'my apps/dialog.apk' out/dialog.apk/", outcome.stdout
        )
        self.out /= "dialog.apk"
        self.assert_confirmed(self.report(), ["planted: dialog"])
        self.assertEqual(self.report()["events"], 3 * 40)
        self.assertIn("head merge ", self.log.read_text())
        sequences = json.loads((self.out / "sequences.json").read_bytes())["sequences"]
        self.assertEqual(sequences[0]["device"]["locale"], "de-DE")
