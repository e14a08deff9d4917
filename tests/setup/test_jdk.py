from checkout import CheckoutTest


class JdkTest(CheckoutTest):
    def setUp(self) -> None:
        super().setUp()
        self.make_jdk(self.remote / "lib/jvm", "25.0.2")
        self.stand_in(
            "micromamba",
            'while [[ $1 != --prefix ]]; do shift; done; cp -r "$REMOTE" "$2"; hold',
        )
        self.installed = str(self.cache / "jdk-25/lib/jvm")

    def test_java_home_comes_first(self) -> None:
        self.env["JAVA_HOME"] = str(self.make_jdk(self.folder / "my jdk", "25"))
        self.assertEqual(self.call("scripts/jdk"), (self.env["JAVA_HOME"], ""))

    def test_java_home_of_another_version_is_passed_over(self) -> None:
        self.env["JAVA_HOME"] = str(self.make_jdk(self.folder / "old jdk", "21.0.25"))
        self.assertNotEqual(self.call("scripts/jdk")[0], self.env["JAVA_HOME"])

    def test_chosen_jdk_of_another_version_is_an_error(self) -> None:
        self.env["CAPUCHIN_JDK"] = str(self.make_jdk(self.folder / "old jdk", "17.0.1"))
        self.assertIn("not the home of a JDK 25", self.call("scripts/jdk", status=3)[1])

    def test_interrupted_install_is_begun_again(self) -> None:
        self.env["CAPUCHIN_JDK"] = "cache"
        self.hold.touch()
        first = self.start("scripts/jdk")
        self.await_message(first, "holding")
        self.kill(first)
        self.hold.unlink()
        self.call("scripts/jdk", "--find", status=1)
        self.assertEqual(self.call("scripts/jdk")[0], self.installed)
        self.assertEqual(self.call("scripts/jdk"), (self.installed, ""))
        self.assertEqual(len(self.calls("micromamba")), 2)

    def test_failed_install_says_what_to_do(self) -> None:
        self.env["CAPUCHIN_JDK"] = "cache"
        self.stand_in("micromamba", "exit 1")
        self.assertIn("set JAVA_HOME", self.call("scripts/jdk", status=3)[1])
