"""The simulated internet, with the user's own answers."""

import json

from harness import EACH_BUTTON, ROOT, EndToEndTest, Json, limits

ANSWERS = ("--config", ROOT / "tests/apps/online/answers.toml")
PLANTED = ["planted: Zoë", "planted: feed", "planted: timeout"]


class InternetTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.apk = self.build_app("online")

    def finding_file(self, report: Json, message: str) -> Json:
        (finding,) = (each for each in report["findings"] if each["message"] == message)
        saved: Json = json.loads((self.out / finding["file"]).read_text())
        return saved

    def test_findings_keep_their_answers_and_replay_alone(self) -> None:
        report = self.explore(self.apk, *ANSWERS, *EACH_BUTTON, events=60, status=1)
        self.assert_confirmed(report, PLANTED)
        self.assertEqual(limits(report), {"no answer is given for GET /unknown at api.shop.test"})
        answers = self.finding_file(report, "planted: feed")["answers"]
        self.assertEqual([each["status"] for each in answers], [503, 200])
        for finding in report["findings"]:
            self.capuchin("replay", self.apk, self.out / finding["file"], status=1)
        self.capuchin("replay", self.apk, self.out / finding["file"], *ANSWERS, status=1)

        merged = self.folder / "merged"
        self.capuchin("merge", self.out, "--out", merged, status=1)
        self.capuchin("replay", self.apk, merged / finding["file"], status=1)

    def test_the_twin_passes_and_its_run_repeats(self) -> None:
        twin = self.apk.with_stem("online-twin")
        rest = self.folder / "rest.toml"
        rest.write_text('[[answer]]\nurl = "/*"\nstatus = 404\n')
        runs = []
        for _ in range(2):
            report = self.explore(twin, *ANSWERS, "--config", rest, events=150, status=0)
            runs.append((report["coverage"], report["limits"], report["findings"]))
        self.assertEqual(runs[0], runs[1])

    def test_answers_do_not_go_with_the_whole_network(self) -> None:
        refusal = self.capuchin("test", self.apk, *ANSWERS, "--allow-network", status=2)
        self.assertIn("answers.toml:1: answers do not go with --allow-network", refusal.stderr)
