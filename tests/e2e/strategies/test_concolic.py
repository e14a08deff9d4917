"""The strategy `concolic`."""

import json

from harness import EndToEndTest, Json, messages

CONCOLIC = ("--strategy", "concolic")


class ConcolicTest(EndToEndTest):
    def explored(self) -> list[Json]:
        return [json.loads(line) for line in (self.out / "explored.jsonl").read_text().splitlines()]

    def test_two_taps_on_a_few_pixels_are_solved_for(self) -> None:
        apk, twin = self.build_app("two-taps"), self.build_twin("two-taps")
        options = (*CONCOLIC, "--moves", "taps", "--depth", "2")
        self.assertEqual(
            self.explore(apk, "--strategy", "guided", events=1000, status=0)["findings"], []
        )
        self.assertEqual(self.explore(twin, *options, events=200, status=0)["findings"], [])

        report = self.explore(apk, *options, events=200, status=1)
        self.assert_confirmed(report, ["planted: second tap"])
        self.assertEqual([step["action"] for step in report["findings"][0]["steps"]], ["tap"] * 2)
        self.assertTrue(report["concolic"]["finished"])
        self.assertEqual(report["concolic"]["divergences"], 0)
        self.assertEqual(report["limits"], [])

    def test_only_what_writes_is_extended_and_each_sequence_can_be_used_again(self) -> None:
        apk = self.build_app("two-taps")
        self.explore(apk, *CONCOLIC, "--moves", "taps", "--depth", "2", events=200, status=1)
        explored = self.explored()
        [arming] = [each for each in explored if len(each["steps"]) == 1 and each["writes"]]
        board = "fixture.twotaps.MainActivity$Board"
        self.assertEqual(arming["writes"], [f"{board}.armed", f"{board}.firstX"])
        [crashing] = [each for each in explored if each["writes"] == ["the process"]]

        file = self.folder / "sequence.json"
        for sequence, status in ((arming, 0), (crashing, 1)):
            file.write_text(json.dumps(sequence))
            self.capuchin("replay", apk, file, status=status)
        script = self.capuchin("export", file, "--as", "monkey", status=0).stdout
        for step in crashing["steps"]:
            self.assertIn("Tap({},{})".format(*step["points"][0]), script.replace(" ", ""))

    def test_drags_and_text_are_solved_for(self) -> None:
        apk, twin = self.build_app("solved-inputs"), self.build_twin("solved-inputs")
        options = (*CONCOLIC, "--depth", "2")
        self.assertEqual(self.explore(twin, *options, events=800, status=0)["findings"], [])
        expected = [f"planted: {bug}" for bug in ("cell", "checksum", "drag", "number")]
        self.assert_confirmed(self.explore(apk, *options, events=800, status=1), expected)

    def test_a_method_too_large_to_trace_is_a_limit_and_the_worker_goes_on(self) -> None:
        report = self.explore(self.build_app("vast-method"), *CONCOLIC, events=30, status=0)
        self.assertEqual(
            [limit["what"] for limit in report["limits"]],
            ["concolic cannot follow an input through fixture.vastmethod.MainActivity"],
        )

    def test_it_starts_from_a_canvas_that_guided_has_reached(self) -> None:
        apk = self.build_app("two-taps")
        report = self.explore(apk, "--strategy", "guided,concolic", events=2000, status=1)
        self.assertEqual(messages(report), ["planted: second tap"])
        self.assertEqual(report["findings"][0]["found_by"], "concolic")
