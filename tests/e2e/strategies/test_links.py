"""The strategy `links`."""

import json

from harness import EndToEndTest

LINKS = ("--strategy", "links")


class LinksTest(EndToEndTest):
    def test_each_crash_gets_the_reach_that_it_has(self) -> None:
        apk = self.build_app("intents")
        report = self.explore(apk, *LINKS, events=600, status=1)
        found = {each["message"].removeprefix("planted: "): each for each in report["findings"]}
        expected = dict.fromkeys(["link", "object", "receiver", "service"], "other-app")
        expected |= {"details": "user", "hidden": "forced"}
        self.assertEqual({name: each["reach"] for name, each in found.items()}, expected)
        self.assertEqual({each["verdict"] for each in found.values()}, {"confirmed"})
        errors = {name for name, each in found.items() if each["severity"] == "error"}
        self.assertEqual(errors, {"details"}, "the link needs an extra, which no browser sends")

        self.assertRegex(
            found["link"]["adb"], "^adb shell am start .*tab=a%20b%26c.* --ei count 333$"
        )
        self.assertNotIn("adb", found["object"])
        self.assertNotIn(found["hidden"]["id"], (self.out / "junit.xml").read_text())
        self.assertIn("no such table", (self.out / "logs/worker-1.log").read_text())
        self.capuchin("replay", apk, self.out / found["object"]["file"], status=1)

        again = self.explore(apk, *LINKS, events=600, status=1)
        self.assertEqual(again["findings"], report["findings"], "a warm cache changes nothing")

    def test_the_twin_passes_with_all_its_activities_visited(self) -> None:
        report = self.explore(self.build_twin("intents"), *LINKS, events=600, status=0)
        self.assertEqual(report["findings"], [])
        self.assertEqual(report["coverage"]["missed_activities"], [])

    def test_a_made_up_context_never_fails_the_run(self) -> None:
        options = (*LINKS, "--fail-on", "likely")
        report = self.explore(self.build_app("login"), *options, events=100, status=0)
        self.assertEqual({each["reach"] for each in report["findings"]}, {"forced"})

    def test_a_launcher_that_cannot_run_leaves_the_other_activities_but_no_verdict(self) -> None:
        report = self.explore(self.build_app("native-library"), *LINKS, events=30, status=3)
        self.assertEqual(report["events"], 30)
        missed = report["coverage"]["missed_activities"]
        self.assertEqual(missed, ["fixture.nativelibrary.MainActivity"])

    def test_inspect_shows_the_graph_and_the_contexts(self) -> None:
        told = self.capuchin("inspect", self.build_app("intents"), "--json", status=0).stdout
        doors = {door["component"].split(".")[-1]: door for door in json.loads(told)["doors"]}
        hidden = doors["HiddenActivity"]
        self.assertEqual(
            (hidden["open"], hidden["senders"]), (False, ["fixture.intents.MainActivity"])
        )
        self.assertTrue(hidden["contexts"][0]["certain"])
        door = {"key": "door", "type": "String", "value": "back"}
        self.assertEqual(hidden["contexts"][0]["intent"]["extras"], [door])
        link = doors["LinkActivity"]["contexts"][0]["intent"]["data"]
        self.assertRegex(link, r"^shop://orders/open/1\?tab=")
        self.assertIn("shop://orders/open/1/receipt", str(doors["LinkActivity"]), "Navigation's")
