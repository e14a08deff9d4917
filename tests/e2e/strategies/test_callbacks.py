"""The strategy `callbacks`."""

import json

from harness import EndToEndTest, Json

CALLBACKS = ("--strategy", "callbacks")
EVENTS = 350


class CallbacksTest(EndToEndTest):
    def solve(self, name: str, expected: dict[str, tuple[str, str]]) -> dict[str, Json]:
        """`expected` has each bug's verdict and reach. Neither monkey nor the twin shows any."""
        apk, twin = self.build_app(name), self.build_twin(name)
        monkey = self.explore(apk, "--strategy", "monkey", events=5 * EVENTS, status=0)
        self.assertEqual(monkey["findings"], [])
        spared = self.explore(twin, *CALLBACKS, "--fail-on", "likely", events=EVENTS, status=0)
        self.assertEqual([each for each in spared["findings"] if each["reach"] != "forced"], [])

        fails = ("confirmed", "user") in expected.values()
        report = self.explore(apk, *CALLBACKS, events=EVENTS, status=int(fails))
        found = {
            each["message"].removeprefix("planted: "): each
            for each in report["findings"]
            if each["message"].startswith("planted: ")
        }
        standing = {bug: (each["verdict"], each["reach"]) for bug, each in found.items()}
        self.assertEqual(standing, expected)
        for each in found.values():
            self.capuchin("replay", apk, self.out / each["file"], status=1)
        return found

    def test_a_magic_integer_is_forced_and_fails_only_the_strict(self) -> None:
        found = self.solve("magic-integer", {"date": ("likely", "forced")})
        [step] = found["date"]["steps"]
        self.assertEqual(step["call"]["values"], {"2": "2031", "3": "6", "4": "15"})
        self.assertNotIn(found["date"]["id"], (self.out / "junit.xml").read_text())
        coverage = self.report()["coverage"]
        self.assertGreater(coverage["by_calls_alone"]["lines"]["covered"], 0)
        self.assertLess(
            coverage["by_calls_alone"]["lines"]["covered"], coverage["lines"]["covered"]
        )

        apk = self.build_app("magic-integer")
        strict = self.explore(apk, *CALLBACKS, "--fail-on", "likely", events=EVENTS, status=1)
        self.assertIn(found["date"]["id"], (self.out / "junit.xml").read_text())
        self.assertEqual(strict["findings"][0], found["date"], "a warm cache changes nothing")
        blind = self.explore(apk, *CALLBACKS, "--without", "solving", events=EVENTS, status=0)
        self.assertNotIn("planted: date", [each["message"] for each in blind["findings"]])

    def test_a_magic_string_gets_typed(self) -> None:
        expected = dict.fromkeys(["watcher", "voucher"], ("confirmed", "user"))
        found = self.solve("magic-string", expected)
        self.assertEqual([step["action"] for step in found["voucher"]["steps"]], ["type", "tap"])

    def test_an_object_from_the_heap_that_no_finger_reaches_is_pruned(self) -> None:
        self.solve("live-object", {"hidden button": ("pruned", "forced")})

    def test_a_made_object_stays_unlikely_unless_android_delivers_its_like(self) -> None:
        expected = {"supersonic": ("unlikely", "forced"), "spin": ("confirmed", "user")}
        found = self.solve("made-object", expected)
        self.assertEqual([step["action"] for step in found["spin"]["steps"]], ["sensor"])

    def test_a_violated_order_is_confirmed_by_memory_pressure(self) -> None:
        found = self.solve("wrong-order", {"no cache": ("confirmed", "user")})
        self.assertEqual(found["no cache"]["steps"][-1]["action"], "trim-memory")

    def test_callbacks_come_from_android_from_libraries_and_from_layouts(self) -> None:
        told = self.capuchin("inspect", self.build_app("live-object"), "--json", status=0).stdout
        callbacks = json.loads(told)["callbacks"]
        expected = {
            "onCreate": "android.app.Activity",
            "onClick": "android.view.View$OnClickListener",
            "turned": "library.Pager$Listener",
            "showHelp": "",
        }
        self.assertEqual({each["method"]: each["declared_in"] for each in callbacks}, expected)
        self.assertEqual(callbacks[0]["activities"], ["fixture.liveobject.MainActivity"])

    def test_inspect_lists_callbacks_and_dependencies(self) -> None:
        apk = self.build_app("wrong-order")
        told = json.loads(self.capuchin("inspect", apk, "--json", status=0).stdout)
        names = [callback["method"] for callback in told["callbacks"]]
        self.assertEqual(sorted(names), ["onClick", "onCreate", "onLowMemory"])
        dependency = {
            "field": "fixture.wrongorder.MainActivity.cache",
            "writers": [names.index("onClick")],
            "readers": [names.index("onLowMemory")],
        }
        self.assertEqual(told["dependencies"], [dependency])
        text = self.capuchin("inspect", self.build_app("magic-integer"), status=0).stdout
        self.assertIn('with #2 = "2031", #3 = "6", #4 = "15"', text)
