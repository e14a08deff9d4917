import os
import select
import socket
import zipfile

from harness import EACH_BUTTON, EndToEndTest, limits, messages
from support.workers import await_workers


class SandboxTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.apk = self.build_app("sandbox")
        self.home = self.folder / "home"
        self.home.mkdir()
        self.env |= {"HOME": str(self.home), "TEST_TOKEN": "private"}
        self.private = self.home / "private.txt"
        self.private.write_text("the user's own")
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        with zipfile.ZipFile(self.apk, "a") as apk:
            port = self.listener.getsockname()[1]
            targets = f"file={self.private}\nfolder={self.home}\nvariable=TEST_TOKEN\nport={port}\n"
            apk.writestr("assets/targets.properties", targets)

    def break_bubblewrap(self) -> None:
        bwrap = self.folder / "bin/bwrap"
        bwrap.parent.mkdir()
        bwrap.write_text("#!/bin/sh\necho 'bwrap: no namespaces here' >&2\nexit 1\n")
        bwrap.chmod(0o755)
        self.env["PATH"] = f"{bwrap.parent}:{self.env['PATH']}"

    def test_app_sees_nothing_of_the_users(self) -> None:
        command = self.start_test(self.apk, "--events", 100, *EACH_BUTTON)
        (worker,) = await_workers(command)
        self.addCleanup(worker.close)
        # The runtime refuses sockets too, so the app's failure alone would prove no sandbox.
        self.assertNotEqual(os.readlink(worker.proc / "ns/net"), os.readlink("/proc/self/ns/net"))
        self.finish(command, status=1)

        report = self.report()
        self.assert_confirmed(report, ["planted: sandbox"])
        self.assertEqual(select.select([self.listener], [], [], 0)[0], [])
        self.assertEqual(list(self.home.iterdir()), [self.private])
        self.assertIn("program touch", limits(report))

    def test_allow_network_opens_the_port_but_no_file(self) -> None:
        report = self.explore(self.apk, "--allow-network", *EACH_BUTTON, events=100, status=1)
        self.assert_confirmed(report, ["planted: sandbox", "reached the test's port"])

        finding = self.out / report["findings"][0]["file"]
        refusal = self.capuchin("replay", self.apk, finding, status=2)
        self.assertIn("--allow-network", refusal.stderr)

    def test_broken_bubblewrap_requires_no_sandbox(self) -> None:
        self.break_bubblewrap()
        outcome = self.finish(self.start_test(self.apk, "--events", 30), status=3)
        self.assertIn("no namespaces here", outcome.stderr)
        self.assertIn("--no-sandbox", outcome.stderr)

        # This also shows that the app does try what the other test says it cannot do.
        report = self.explore(self.apk, "--no-sandbox", *EACH_BUTTON, events=100, status=1)
        escapes = {"saw the test's file", "saw the test's variable", "wrote to the test's folder"}
        self.assertLessEqual(escapes, set(messages(report)))


class GreedTest(EndToEndTest):
    def test_the_app_is_stopped_and_the_run_goes_on(self) -> None:
        report = self.explore(self.build_app("greedy"), *EACH_BUTTON, events=100, status=1)
        ends = [
            "Failed to allocate a 1048576 byte allocation, growth limit 268435456",
            "planted: greedy",
            "pthread_create (1040KB stack) failed: Try again",
            *["the app ended its own process"] * 2,
            "the main thread was blocked for 5 s",
        ]
        self.assert_confirmed(report, ends)
        stops = {
            "more files than the phone's storage holds",
            "the inner parts of a window with too many views",
            "the runtime's OutOfMemoryError",
            "the worker died with status 1",
        }
        self.assertEqual(limits(report), stops)
        log = (self.out / "logs/worker-1.log").read_text()
        for words in ("with status 0", "with status 1", "OOM allocating Bitmap"):
            self.assertIn(words, log)
