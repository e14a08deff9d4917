import json
import shlex
import shutil
import subprocess
import sys

from checkout import ROOT, CheckoutTest

CONFIG = "Checks: '-*,{}'\nWarningsAsErrors: '*'\nHeaderFilterRegex: '.*'\n"
HEADER = "int* pointer = 0;  // {}\n"
OPTIONS = ("-std=c++20", "-include", "vector")  # as CMake names a precompiled header


class TidyTest(CheckoutTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "deps/conda", self.root / "deps/conda")
        self.write(".clang-tidy", CONFIG.format("modernize-use-nullptr"))
        self.write("main.cpp", '#include "main.h"\ntypedef int Number;\n')
        self.write("main.h", HEADER.format("NOLINT"))
        self.assertIn("0 known to be clean", self.tidy())

    def tidy(self, *files: str, status: int = 0) -> str:
        build, entries = self.root / "build", []
        for source in self.root.rglob("*.cpp"):
            command = shlex.join(["g++", *OPTIONS, "-o", "main.o", "-c", str(source)])
            entries.append({"directory": str(build), "file": str(source), "command": command})
        self.write("build/compile_commands.json", json.dumps(entries))
        folders = [f"--root={self.root}", f"--build={build}", f"--cache={self.cache}"]
        result = subprocess.run(
            [sys.executable, self.root / "scripts/tidy.py", *folders, *files],
            cwd=self.root,
            capture_output=True,
            text=True,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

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

    def test_only_the_named_sources_are_checked(self) -> None:
        self.write("other.cpp", HEADER.format("not excused"))
        self.assertIn("1 files", self.tidy("main.cpp"))
        self.assertIn("modernize-use-nullptr", self.tidy("other.cpp", status=1))
        self.assertIn("does not compile", self.tidy("main.h", status=2))

    def test_the_projects_checks_reach_its_sources_and_headers(self) -> None:
        shutil.copy(ROOT / ".clang-tidy", self.root)
        self.write("engine/a.h", "#include <string>\ninline int BadName = 0;\n")
        self.write(
            "engine/a.cpp",
            '#include "a.h"\nusing std::stoi;\n'
            "auto length(std::string text) { return text.size(); }\n",
        )
        complaints = self.tidy("engine/a.cpp", status=1)
        self.assertRegex(complaints, r"a\.h:2:.*readability-identifier-naming")
        self.assertRegex(complaints, r"a\.cpp:2:.*misc-unused-using-decls")
        self.assertRegex(complaints, r"a\.cpp:3:.*performance-unnecessary-value-param")

    def test_the_precompiled_header_does_not_stand_in_for_an_include(self) -> None:
        self.write("main.h", "std::vector<int> numbers;\n")
        self.assertIn("undeclared identifier 'std'", self.tidy(status=1))
