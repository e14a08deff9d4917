import re

from harness import EndToEndTest
from support.terminal import Terminal

# As in tests/apps/control-characters.
CONTROLS = "\033[2Jred\033]0;title\007\r\u009b31m\nforged line"


class TerminalTest(EndToEndTest):
    def assert_stayed_text(self, shown: str) -> None:
        self.assertIn("forged line", shown)
        for control in ("\033[2J", "\033]", "\007", "\u009b", "\nforged"):
            self.assertNotIn(control, shown)
        self.assertIn("#\\u0023[a] Press", shown)
        self.assertNotRegex(shown, r"(?m)##\w*\[|^\s*::")

    def test_text_from_the_app_stays_text_on_a_terminal_and_in_a_pipe(self) -> None:
        apk = self.build_app("control-characters")
        terminal = Terminal(self, "test", apk, "--events", 20, "--out", self.out)
        self.assertEqual(terminal.await_exit(), 1, repr(terminal.shown))
        self.assert_stayed_text(terminal.shown)
        self.assertIn("\rExploring", terminal.shown, "a terminal gets a live status line")

        report = self.report()
        self.assert_confirmed(report, [f"planted: {CONTROLS}"])

        self.assert_stayed_text(self.shell(apk, "quit"))

        replay = self.capuchin("replay", apk, self.out / report["findings"][0]["file"], status=1)
        self.assert_stayed_text(replay.stdout)
        self.assertEqual(re.findall("[\0-\t\v-\x1f]", replay.stdout + replay.stderr), [])
