from harness import EndToEndTest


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
