"""Tests ./capuchin with the real CMake and Ninja, on a project whose program is a shell script."""

from checkout import CheckoutTest

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(stand_in NONE)
add_custom_command(OUTPUT built bin/capuchin DEPENDS program VERBATIM
  COMMAND compiler ${PROJECT_SOURCE_DIR}/program bin/capuchin COMMAND touch built)
add_custom_target(capuchin DEPENDS built)
"""

PROGRAM = """#!/bin/bash
printf '%s\\n' "$$" "$PWD" "$CAPUCHIN_RUNTIME" "$@"
flock --nonblock "$CAPUCHIN_RUNTIME/../lock" echo unlocked
exit "${STATUS:-0}"
"""


class LauncherTest(CheckoutTest):
    def setUp(self) -> None:
        super().setUp()
        self.allow("cmake", "ninja", "uname", "echo")
        self.publish({"android.jar": "android"})
        self.write("deps/debian/product.txt", "cmake\n")
        self.write("CMakeLists.txt", PROJECT)
        self.write("program", PROGRAM).chmod(0o755)
        self.stand_in("protoc")
        self.stand_in("compiler", 'cp "$@"')
        self.stand_in(self.root / "android/build", 'hold; mkdir -p "$3"')
        self.stand_in(self.root / "android/archive")
        self.stand_in(self.root / "scripts/apps")
        self.stand_in(self.root / "scripts/phone")
        self.env["CAPUCHIN_JDK"] = str(self.make_jdk(self.folder / "jdk", "25"))

    def test_becomes_the_program_with_its_arguments_folder_and_status(self) -> None:
        self.env["STATUS"] = "1"
        process = self.start("capuchin", "test", "my app*.apk", "")
        out, err = self.finish(process, status=1)
        expected = [process.pid, self.folder, self.root / "build/runtime"]
        expected += ["test", "my app*.apk", "", "unlocked"]
        self.assertEqual(out.split("\n"), [str(line) for line in expected])
        self.assertIn("fetching", err)
        self.assertRegex((self.root / "build/CMakeCache.txt").read_text(), "CAPUCHIN_TESTS:.*=OFF")

    def test_is_silent_and_builds_nothing_the_second_time(self) -> None:
        self.call("capuchin")
        self.assertEqual(self.call("capuchin")[1], "")
        self.assertEqual(len(self.calls("compiler")), 1)

    def test_refuses_linux_on_arm_before_it_fetches_anything(self) -> None:
        self.env["MACHTYPE"] = "aarch64-unknown-linux-gnu"
        self.assertIn("x86_64", self.finish(self.start("capuchin"), status=3)[1])
        self.assertEqual(self.calls("mvn"), [])

    def test_works_through_a_link(self) -> None:
        (self.bin / "linked").symlink_to(self.root / "capuchin")
        self.assertIn(str(self.root), self.call(str(self.bin / "linked"))[0])

    def test_works_after_the_checkout_has_moved(self) -> None:
        self.call("capuchin")
        self.root = self.root.rename(self.folder / "moved")
        self.assertIn("moved/build/runtime", self.call("capuchin")[0])

    def test_two_first_runs_build_once(self) -> None:
        self.call("scripts/jars", "runtime")
        self.hold.touch()
        first = self.start("capuchin")
        self.await_message(first, "holding")
        second = self.start("capuchin")
        self.await_message(second, "waiting for another run")
        self.hold.unlink()
        self.finish(first)
        self.finish(second)
        self.assertEqual(len(self.calls("compiler")), 1)

    def test_failed_build_is_exit_3_and_never_runs_an_old_program(self) -> None:
        self.call("capuchin")
        (self.root / "program").unlink()
        out, err = self.call("capuchin", status=3)
        self.assertEqual(out, "")
        self.assertIn("the build failed", err)

    def test_doctor_names_what_is_missing_and_installs_nothing(self) -> None:
        self.env["CAPUCHIN_JDK"] = "cache"
        self.stand_in("dpkg-query", "exit 1")
        out, _ = self.call("capuchin", "doctor", status=3)
        for problem in ("recommends cmake", "no JDK 25", "not been fetched", "not been built"):
            self.assertIn(problem, out)
        self.assertFalse(self.cache.exists())
        self.assertFalse((self.root / "build").exists())

    def test_doctor_hands_over_to_the_program(self) -> None:
        self.call("capuchin")
        self.assertIn("\ndoctor\n", self.call("capuchin", "doctor")[0])
