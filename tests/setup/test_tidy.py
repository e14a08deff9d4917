import json
import os
import shlex
import subprocess
import sys

from checkout import CheckoutTest

CONFIG = "Checks: '-*,{}'\nWarningsAsErrors: '*'\nHeaderFilterRegex: '.*'\n"
HEADER = "int* pointer = 0;  // {}\n"


class TidyTest(CheckoutTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(".clang-tidy", CONFIG.format("modernize-use-nullptr"))
        self.write("main.cpp", '#include "main.h"\ntypedef int Number;\n')
        self.write("main.h", HEADER.format("NOLINT"))
        self.assertIn("0 known to be clean", self.tidy())

    def tidy(self, status: int = 0) -> str:
        source, build = self.root / "main.cpp", self.root / "build"
        command = shlex.join(["g++", "-o", "main.o", "-c", str(source)])
        entry = {"directory": str(build), "file": str(source), "command": command}
        self.write("build/compile_commands.json", json.dumps([entry]))
        folders = [f"--root={self.root}", f"--build={build}", f"--cache={self.cache}"]
        result = subprocess.run(
            [sys.executable, self.root / "scripts/tidy.py", *folders],
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def test_clean_result_serves_a_checkout_elsewhere(self) -> None:
        self.root = self.root.rename(self.folder / "clone")
        self.assertIn("1 known to be clean", self.tidy())

    def test_comment_in_a_header_counts_and_complaints_are_not_cached(self) -> None:
        self.write("main.h", HEADER.format("no longer excused"))
        self.assertIn("modernize-use-nullptr", self.tidy(status=1))
        self.assertIn("modernize-use-nullptr", self.tidy(status=1))

    def test_configuration_counts(self) -> None:
        self.write(".clang-tidy", CONFIG.format("modernize-use-using"))
        self.assertIn("modernize-use-using", self.tidy(status=1))
