"""The simulated internet, with the user's own answers and with invented ones."""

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
        self.assertEqual(limits(report), {"no answer is given for GET api.shop.test/unknown"})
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
        self.assertIn("answers.toml:3: answers do not go with --allow-network", refusal.stderr)


FAULTS = {
    "planted: empty list": "GET api.feeds.test/search with an empty list at /results",
    "planted: expired token": "GET api.feeds.test/account with 401",
    "planted: late answer": "GET api.feeds.test/latest after 2 s",
    "planted: null": "GET api.feeds.test/latest with",
    "planted: portal": "sign-in page answers GET plain.feeds.test/motto",
    "planted: timeout": "never answers GET api.feeds.test/account",
}
FORMATS = ["back", "document", "key", "picture", "rss", "stream", "values"]
SCHEMA = """\
openapi: 3.0.3
paths:
  /latest:
    get:
      responses:
        "200":
          content:
            application/json:
              schema:
                required: [text, created]
                properties:
                  text: {type: string}
                  created: {type: integer, nullable: true}
"""


class InventionTest(EndToEndTest):
    def planted(self, report: Json) -> dict[str, Json]:
        return {each["message"]: each for each in report["findings"] if each["message"] in FAULTS}

    def test_each_fault_is_found_and_replays_alone(self) -> None:
        apk = self.build_app("feeds")
        report = self.explore(apk, "--strategy", "faults", events=4000, status=1)
        planted = self.planted(report)
        self.assertEqual(sorted(planted), sorted(FAULTS))
        for finding in report["findings"]:
            is_certain = finding["message"] in FAULTS and finding["message"] != "planted: null"
            self.assertEqual(finding["severity"] == "error", is_certain, finding)
        for message, finding in planted.items():
            self.assertIn(FAULTS[message], finding["steps"][0]["says"].replace("without", "with"))
            self.capuchin("replay", apk, self.out / finding["file"], status=1)
        self.assertEqual(planted["planted: null"]["severity"], "warning")

    def test_each_format_is_read_and_the_run_repeats(self) -> None:
        twin = self.build_twin("feeds")
        runs = []
        for _ in range(2):
            report = self.explore(twin, *EACH_BUTTON, events=40, status=0)
            runs.append([report[key] for key in ("coverage", "endpoints", "findings", "limits")])
        self.assertEqual(runs[0], runs[1])
        self.assertEqual(report["findings"], [])
        names = [each["endpoint"].partition("/read/")[2] for each in report["endpoints"]]
        self.assertEqual([name for name in names if name], FORMATS)

    def test_a_null_that_the_users_schema_allows_is_an_error(self) -> None:
        (self.folder / "api.yaml").write_text(SCHEMA)
        config = self.folder / "capuchin.toml"
        config.write_text('openapi = "api.yaml"\ninvent_answers = false\n')
        apk = self.build_app("feeds")
        report = self.explore(apk, "--config", config, "--strategy", "faults", events=700, status=1)
        self.assertEqual(self.planted(report)["planted: null"]["severity"], "error")
        sources = {each["endpoint"]: each["answers"] for each in report["endpoints"]}
        self.assertEqual(sources["GET api.feeds.test/latest"], "schema")
        self.assertEqual(sources["GET api.feeds.test/search"], "none")

    def test_offline_there_is_no_server(self) -> None:
        report = self.explore(self.build_app("feeds"), "--offline", events=40, status=3)
        self.assertNotIn("endpoints", report)
        self.assertIn("the network is off: api.feeds.test", limits(report))
