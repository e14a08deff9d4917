import re

from harness import EndToEndTest

END = re.compile(r"^(?:> )?(\w+) [0-9a-f]{8}: (.*)\n  at [\w.]*\.([\w$]+)\(", re.MULTILINE)
ANR = "ANR: the main thread was blocked for 5 s"


class HangsTest(EndToEndTest):
    def test_a_blocked_main_thread_is_a_finding_and_the_run_goes_on(self) -> None:
        apk = self.build_app("hang")
        report = self.explore(apk, events=25, status=1)

        by_method = {
            finding["app_frame"].partition("(")[0].rpartition(".")[2]: finding
            for finding in report["findings"]
            if finding["kind"] == "hang"
        }
        self.assertEqual(set(by_method), {"await", "spin"})
        self.assertIn("LockSupport.park(", "\n".join(by_method["await"]["frames"]))
        self.assertNotIn("park(", "\n".join(by_method["spin"]["frames"]))
        self.assert_confirmed(
            report, ["planted: hang", *["the main thread was blocked for 5 s"] * 2]
        )
        replay = self.capuchin("replay", apk, self.out / by_method["await"]["file"], status=1)
        self.assertIn(f"Hang {by_method['await']['id']} shows", replay.stdout)


class EndsTest(EndToEndTest):
    """One shell takes each button of an app, which is much cheaper than confirming each finding."""

    def tap_each(self, name: str) -> str:
        """Returns what the app's shell printed, and checks that nothing ends the twin."""
        apk, twin = self.build_app(name), self.build_twin(name)
        numbers = re.findall(r'(\d+)\. Tap "\w+"$', self.shell(apk), re.MULTILINE)
        lines = [line for number in numbers for line in (number, "reset")]
        output, twins = self.shell(apk, *lines), self.shell(twin, *lines)
        self.assertNotIn("limit of this runtime", output)
        self.assertEqual(twins.count("Shows: "), 1 + len(lines), twins)
        return output

    def test_no_way_to_stop_answering_is_lost(self) -> None:
        output = self.tap_each("stuck")
        self.assertEqual(
            END.findall(output),
            [
                ("Hang", ANR, "lock"),
                ("Hang", ANR, "queryDuringTransaction"),
                ("Hang", ANR, "shrinkText"),
                ("Hang", ANR, "postAgain"),
                ("Exit", "Exit: the app ended its own process", "quit"),
            ],
        )
        # Other threads that never end hold up neither the event nor the next install.
        self.assertRegex(output, r"(?s)Shows: Started.*Shows: Ready")

    def test_the_apps_heap_and_stack_end_where_a_phones_do(self) -> None:
        output = self.tap_each("memory")
        ends = [(words.partition(":")[0], method) for _, words, method in END.findall(output)]
        self.assertEqual(
            ends,
            [
                ("java.lang.OutOfMemoryError", "copyAll"),
                ("java.lang.OutOfMemoryError", "collectTexts"),
                ("java.lang.StackOverflowError", "recurse"),
                ("java.lang.IllegalStateException", "stayWithin"),
            ],
        )
        self.assertIn("planted: caught with 200 MB", output)
