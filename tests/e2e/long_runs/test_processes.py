import os
import signal

from harness import Argument, EndToEndTest
from support.terminal import Terminal
from support.workers import Descendant, await_workers


class ProcessesTest(EndToEndTest):
    def start_long_run(self, *options: Argument, jobs: int = 1) -> Terminal:
        apk = self.build_app("dialog")
        # The mix would find the dialog lost as well, or not, as the machine's speed has it.
        run = ("test", apk, "--strategy", "guided", "--time", "10m", "--out", self.out)
        return Terminal(self, *run, "--jobs", jobs, *options)

    def workers(self, terminal: Terminal, count: int = 1) -> list[Descendant]:
        workers = await_workers(terminal.command, count)
        for worker in workers:
            self.addCleanup(worker.close)
        return workers

    def press_ctrl_c(self, terminal: Terminal) -> None:
        os.killpg(terminal.command.pid, signal.SIGINT)
        self.assertEqual(terminal.await_exit(), 1, terminal.shown[-2000:])

    def test_ctrl_c_writes_the_report_and_ends_the_worker(self) -> None:
        terminal = self.start_long_run()
        terminal.await_text("1 crash")
        workers = self.workers(terminal)
        self.press_ctrl_c(terminal)
        for worker in workers:
            self.assertTrue(worker.await_end())

        report = self.report()
        self.assertTrue(report["interrupted"])
        self.assert_confirmed(report, ["planted: dialog"])
        self.assertEqual(report["limits"], [])

    def test_killed_worker_is_replaced_and_is_no_finding(self) -> None:
        terminal = self.start_long_run()
        terminal.await_text("confirmed")
        # One explores, and the other has confirmed the crash.
        for worker in self.workers(terminal, 2):
            worker.send(signal.SIGKILL)
            self.assertTrue(worker.await_end())
        self.workers(terminal)

        terminal.skip_pending()
        before = int(terminal.await_text(r"(\d+) events")[1])
        while int(terminal.await_text(r"(\d+) events")[1]) < before + 20:
            pass
        self.press_ctrl_c(terminal)

        report = self.report()
        self.assert_confirmed(report, ["planted: dialog"])
        self.assertIn("died", str(report["limits"]))

    def check_workers_end_with_a_killed_command(self, count: int, *options: Argument) -> None:
        terminal = self.start_long_run(*options, jobs=count)
        workers = self.workers(terminal, count)
        # A stopped worker stands for a hung one, which cannot notice that it is alone.
        for worker in workers:
            worker.send(signal.SIGSTOP)
        terminal.command.kill()
        terminal.command.wait()
        for worker in workers:
            self.assertTrue(worker.await_end())

    def test_no_worker_outlives_a_killed_command(self) -> None:
        self.check_workers_end_with_a_killed_command(2)

    def test_no_worker_outlives_a_killed_command_without_the_sandbox(self) -> None:
        self.check_workers_end_with_a_killed_command(1, "--no-sandbox")
