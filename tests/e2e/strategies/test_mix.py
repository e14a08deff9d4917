"""The default mix. Four of its strategies start only after 1,000 events, hence the budgets."""

from harness import EndToEndTest, Json

MIX = ["guided", "links", "callbacks", "concolic", "independence", "disturb", "faults"]


def finders(report: Json) -> dict[str, str]:
    return {each["message"]: each["found_by"] for each in report["findings"]}


class MixTest(EndToEndTest):
    def test_links_gets_its_turn_and_only_a_users_crash_is_an_error(self) -> None:
        report = self.explore(self.build_app("intents"), events=2500, status=1)
        self.assertEqual(report["strategies"], MIX)
        bugs = ["details", "hidden", "link", "object", "receiver", "service"]
        self.assert_confirmed(report, [f"planted: {bug}" for bug in bugs])
        self.assertEqual(finders(report)["planted: receiver"], "links")
        errors = [each["message"] for each in report["findings"] if each["severity"] == "error"]
        self.assertEqual(errors, ["planted: details"])

    def test_no_strategy_finds_a_bug_in_the_twin(self) -> None:
        report = self.explore(self.build_twin("intents"), events=2000, status=0)
        self.assertEqual(report["findings"], [])
        self.assertEqual(report["coverage"]["missed_activities"], [])

    def test_callbacks_gets_its_turn(self) -> None:
        report = self.explore(self.build_app("magic-integer"), events=5000, status=0)
        self.assertEqual(finders(report).get("planted: date"), "callbacks")

    def test_concolic_gets_its_turn_and_the_mix_repeats(self) -> None:
        apk = self.build_app("two-taps")
        first, second = (self.explore(apk, events=2500, status=1) for _ in range(2))
        self.assertEqual(finders(first), {"planted: second tap": "concolic"})
        del first["seconds"], second["seconds"]
        self.assertEqual(first, second)
