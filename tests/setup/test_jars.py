from pathlib import Path

from checkout import CheckoutTest

JARS = {"first-1.jar": "first", "second-1.jar": "second"}


class JarsTest(CheckoutTest):
    def setUp(self) -> None:
        super().setUp()
        self.publish(JARS)

    def fetch_whole(self) -> Path:
        folder = Path(self.call("scripts/jars", "runtime")[0])
        self.assertEqual({jar.name: jar.read_text() for jar in folder.iterdir()}, JARS)
        return folder

    def assert_nothing_installed(self) -> None:
        self.assertEqual(list(self.cache.glob("jars/runtime-*")), [])

    def test_fetches_once_and_is_then_silent(self) -> None:
        folder = self.fetch_whole()
        self.assertEqual(self.call("scripts/jars", "runtime"), (str(folder), ""))
        self.assertEqual(len(self.calls("mvn")), 1)

    def test_tells_maven_of_the_environments_proxy(self) -> None:
        self.env |= {"https_proxy": "http://gate.example:3128/", "no_proxy": "one, .two.example"}
        self.fetch_whole()
        call = self.calls("mvn")[0]
        self.assertIn("-Dhttps.proxyHost=gate.example -Dhttps.proxyPort=3128", call)
        self.assertIn("-Dhttp.nonProxyHosts=one|*.two.example", call)

    def test_interrupted_download_leaves_a_sound_cache(self) -> None:
        self.hold.touch()
        first = self.start("scripts/jars", "runtime")
        self.await_message(first, "holding")
        self.kill(first)
        self.hold.unlink()
        self.assert_nothing_installed()
        self.fetch_whole()

    def test_two_at_once_download_once(self) -> None:
        self.hold.touch()
        first = self.start("scripts/jars", "runtime")
        self.await_message(first, "holding")
        second = self.start("scripts/jars", "runtime")
        self.await_message(second, "waiting for another run")
        self.hold.unlink()
        self.assertEqual(self.finish(first)[0], self.finish(second)[0])
        self.fetch_whole()
        self.assertEqual(len(self.calls("mvn")), 1)

    def test_wrong_checksum_is_refused_and_not_remembered(self) -> None:
        (self.remote / "second-1.jar").write_text("damaged")
        _, err = self.call("scripts/jars", "runtime", status=3)
        self.assertIn("second-1.jar", err)
        self.assertNotIn("first-1.jar", err)
        self.assert_nothing_installed()
        self.publish(JARS)
        self.fetch_whole()

    def test_jar_without_a_pin_is_refused_until_renewed(self) -> None:
        (self.remote / "third-1.jar").write_text("third")
        self.assertIn("third-1.jar", self.call("scripts/jars", "runtime", status=3)[1])
        self.assert_nothing_installed()
        self.call("scripts/jars", "--renew", "runtime")
        folder, _ = self.call("scripts/jars", "--verify", "runtime")
        self.assertEqual((Path(folder) / "third-1.jar").read_text(), "third")

    def test_failure_of_maven_is_explained(self) -> None:
        self.stand_in("mvn", "echo '[ERROR] Unknown host'; exit 1")
        self.assertIn("Unknown host", self.call("scripts/jars", "runtime", status=3)[1])
        self.assert_nothing_installed()

    def test_deleted_jar_is_fetched_again(self) -> None:
        (self.fetch_whole() / "first-1.jar").unlink()
        self.fetch_whole()

    def test_verify_finds_damage(self) -> None:
        (self.fetch_whole() / "first-1.jar").write_text("damaged")
        self.assertIn("first-1.jar", self.call("scripts/jars", "--verify", "runtime", status=3)[1])
