import os
import shutil
import signal

from checkout import ROOT, CheckoutTest

SCRIPTS = "apidemos apps build jars libraries lint packages public-sdk python-tools"

CTEST = """
while [[ $1 != --output-junit ]]; do shift; done
echo '<testcase status="run"/>' >"$2"
echo "tests ran" >&2
"""


class CheckTest(CheckoutTest):
    """The whole ./check, whose linters run in the background."""

    def setUp(self) -> None:
        super().setUp()
        shutil.copy(ROOT / "check", self.root)
        (self.root / "build").mkdir()
        self.allow("nice")
        for script in SCRIPTS.split():
            self.stand_in(self.root / "scripts" / script)
        self.stand_in("ctest", CTEST)
        self.stand_in("python3", "hold")

    def test_the_tests_do_not_wait_for_clang_tidy_but_the_verdict_does(self) -> None:
        self.stand_in("python3", "hold; echo a late complaint; exit 1")
        self.hold.touch()
        check = self.start("check")
        self.await_message(check, "tests ran")
        self.hold.unlink()
        out, _ = self.finish(check, status=1)
        self.assertRegex(out, r"a late complaint\nFAILED clang-tidy\n\d+ passed, 1 failed$")

    def test_every_linter_runs_and_counts(self) -> None:
        self.assertRegex(self.call("check")[0], r"\n11 passed, 0 failed$")
        self.stand_in(self.root / "scripts/lint", "[[ $1 != java ]]")
        self.assertIn("FAILED style of java\n10 passed", self.call("check", status=1)[0])

    def test_only_the_part_libraries_has_gradle_build_every_app(self) -> None:
        self.call("check")
        self.assertRegex(self.call("check", "libraries")[0], r"\n3 passed, 0 failed$")
        self.assertEqual(self.calls("libraries"), ["libraries notes-debug", "libraries "])
        asked = ["--build-config libraries" in call for call in self.calls("ctest")]
        self.assertEqual(asked, [False, True])

    def test_a_seed_reaches_the_tests_and_is_no_option_of_ctest(self) -> None:
        self.stand_in("ctest", CTEST + 'echo "under seed $CAPUCHIN_TEST_SEED"')
        self.assertIn("under seed 2", self.call("check", "e2e", "--seed", "2", "-R", "dialog")[0])
        self.assertRegex(self.calls("ctest")[0], r"--label-regex e2e -R dialog$")
        self.call("check", "e2e", "--seed", "two", status=2)

    def test_ctrl_c_ends_the_linters_too(self) -> None:
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        self.stand_in("python3", f"exec sleep infinity >'{pipe}'")
        check = self.start("check")
        with pipe.open() as linter:
            os.killpg(check.pid, signal.SIGINT)
            self.assertEqual(linter.read(), "")
