import zipfile

from harness import EndToEndTest, Json


class ExploringTest(EndToEndTest):
    def run_without_times(self) -> Json:
        report = self.explore(self.build_app("typed-text"), events=60, status=1)
        del report["seconds"]
        report["files"] = [(self.out / found["file"]).read_text() for found in report["findings"]]
        return report

    def test_same_seed_gives_the_same_run_with_a_cold_and_a_warm_cache(self) -> None:
        self.assertEqual(self.run_without_times(), self.run_without_times())

    def test_two_jobs_share_the_budget_and_report_a_bug_once(self) -> None:
        report = self.explore(self.build_app("dialog"), events=60, jobs=2, status=1)
        self.assert_confirmed(report, ["planted: dialog"])
        self.assertEqual(report["events"], 60)

    def test_monkey_hits_a_large_button_and_fail_on_never_passes_it(self) -> None:
        options = ("--strategy", "monkey", "--fail-on", "never")
        report = self.explore(self.build_app("reset"), *options, events=600, status=0)
        self.assert_confirmed(report, ["planted: reset"])
        self.assertEqual(report["findings"][0]["found_by"], "monkey")

    def test_library_for_another_processor_is_a_limit_and_no_finding(self) -> None:
        report = self.explore(self.build_app("native-library"), events=10, status=3)
        self.assertEqual(report["findings"], [])
        self.assertFalse(report["launched"])
        self.assertIn("libengine.so", str(report["limits"]))

    def test_a_flutter_app_is_refused_before_any_worker_starts(self) -> None:
        apk = self.build_app("dialog")
        with zipfile.ZipFile(apk, "a") as archive:
            archive.writestr("lib/arm64-v8a/libflutter.so", "")
        report = self.explore(apk, events=10, status=3)
        self.assertIn("this is a Flutter app", report["reason"])
        self.assertFalse((self.out / "logs").exists())

    def test_by_default_lost_input_is_confirmed_and_fails_no_run(self) -> None:
        report = self.explore(self.build_app("data-loss"), events=4000, status=0)
        self.assertEqual(len(report["strategies"]), 7)
        verdicts = {each["message"].split()[1]: each["verdict"] for each in report["findings"]}
        self.assertEqual(verdicts["in"], "confirmed")
        self.assertEqual(verdicts["dialog"], "likely")
