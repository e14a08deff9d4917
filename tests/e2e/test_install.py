"""The packages that CPack makes, used outside the checkout."""

import os
import pwd
import re
import shutil
import subprocess
from pathlib import Path

from harness import PROGRAM, ROOT, EndToEndTest, seeded


class InstallTest(EndToEndTest):
    def run_quietly(self, *command: str | Path) -> str:
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()

    def pack(self, generator: str, pattern: str) -> Path:
        settings = PROGRAM.parents[1] / "CPackConfig.cmake"
        self.run_quietly("cpack", "--config", settings, "-G", generator, "-B", self.folder)
        return next(self.folder.glob(pattern))

    def assert_licensed(self, prefix: Path) -> None:
        docs = prefix / "share/doc/capuchin"
        self.assertRegex((docs / "LICENSE").read_text(), r"Apache License\s+Version 2.0")
        rows = dict(re.findall(r"(?m)^  (\S+) .* (\S+-dev)$", (docs / "NOTICE").read_text()))
        bundled = {re.split("[._]", file.name)[0] for file in prefix.glob("lib/capuchin/lib/*")}
        self.assertEqual(bundled, {name for name in rows if name.startswith("lib")})
        for package in rows.values():
            self.assertIn("Copyright", (docs / "licenses" / package).read_text())

    def test_the_tarball_answers_at_once_and_fetches_nothing_for_that(self) -> None:
        self.run_quietly("tar", "-xf", self.pack("TGZ", "*.tar.gz"), "-C", self.folder)
        command = next(self.folder.glob("capuchin-*/bin/capuchin"))
        self.assert_licensed(command.parents[1])
        self.assertRegex(self.run_quietly(command, "--version"), r"^capuchin \d")
        self.assertIn("Examples:", self.run_quietly(command, "test", "--help"))
        complete = 'eval "$("$0" completion bash)"; COMP_WORDS=(capuchin test --ba); COMP_CWORD=2; '
        complete += '_capuchin; echo "${COMPREPLY[@]}"'
        self.assertEqual(self.run_quietly("bash", "-c", complete, command), "--baseline")

    def test_the_debian_package_tests_an_app_for_an_ordinary_user(self) -> None:
        self.run_quietly("dpkg-deb", "--extract", self.pack("DEB", "*.deb"), self.folder / "root")
        self.assert_licensed(self.folder / "root/usr")
        home = self.folder / "home"
        # The user's downloads are spared, but the runtime is built anew.
        for jars in ("runtime", "dexer", "desugarer"):
            fetched = Path(self.run_quietly(ROOT / "scripts/jars", jars))
            shutil.copytree(fetched, home / ".cache/capuchin/jars" / fetched.name)
        jdk = shutil.copytree(
            self.run_quietly(ROOT / "scripts/jdk"), home / "jdk", ignore_dangling_symlinks=True
        )
        user = pwd.getpwnam("nobody").pw_uid if os.getuid() == 0 else None
        if user:
            self.folder.chmod(0o755)
            self.run_quietly("chown", "-R", str(user), home)

        env = {
            "HOME": str(home),
            "PATH": f"{self.folder}/root/usr/bin:/usr/bin:/bin",
            "CAPUCHIN_JDK": str(jdk),
        }
        command = ["capuchin", *seeded("test", self.build_app("dialog"), "--events", 40)]
        result = subprocess.run(
            command, cwd=home, env=env, user=user, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertIn("Replay: capuchin replay", result.stdout)
        self.assertIn("planted: dialog", (home / "capuchin-out/report.html").read_text())
