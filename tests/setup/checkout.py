"""A copy of the set-up scripts on a machine of stand-ins, where nothing real can be installed."""

import hashlib
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The only real programs on the path.
TOOLS = """cat chmod comm cp cut dirname env find flock grep ln mkdir mv nproc realpath rm sed
    sha256sum sleep sort tail tee touch"""

# Serves every file in $REMOTE. Like Maven, it trusts what its repository already has.
MAVEN = """
for option; do
  case $option in
    -Dmaven.repo.local=*) repository=${option#*=} ;;
    -Dmdep.outputFile=*) list=${option#*=} ;;
  esac
done
mkdir -p "$repository"
jars=()
for jar in "$REMOTE"/*; do
  jars+=("$repository/${jar##*/}")
  [[ -e ${jars[-1]} ]] || cp "$jar" "$repository"
  hold
done
(IFS=:; printf %s "${jars[*]}") >"$list"
"""

# `hold` says so on stderr, then waits for as long as the file $HOLD exists.
PRELUDE = """#!/bin/bash
set -e
echo "${0##*/} $*" >>"$CALLS"
hold() {
  [[ -e $HOLD ]] || return 0
  echo "[INFO] Downloading from stand-in: /holding.jar"
  while [[ -e $HOLD ]]; do sleep 0.02; done
}
"""


class CheckoutTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="set up ")))
        self.root = self.folder / "the checkout"
        self.cache = self.folder / "the cache"
        self.remote = self.folder / "remote"
        self.bin = self.folder / "bin"
        self.hold = self.folder / "hold"
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        shutil.copy(ROOT / "capuchin", self.root)
        self.remote.mkdir()
        self.bin.mkdir()
        self.allow(*TOOLS.split())
        self.env = {
            "PATH": str(self.bin),
            "HOME": str(self.folder),
            "CAPUCHIN_CACHE": str(self.cache),
            "CALLS": str(self.folder / "calls"),
            "REMOTE": str(self.remote),
            "HOLD": str(self.hold),
        }

    def allow(self, *tools: str) -> None:
        for tool in tools:
            (self.bin / tool).symlink_to(shutil.which(tool) or self.fail(f"{tool} is missing"))

    def write(self, path: str | Path, text: str) -> Path:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        file.write_text(text)
        return file

    def stand_in(self, name: str | Path, body: str = "") -> None:
        self.write(self.bin / name, PRELUDE + body).chmod(0o755)

    def calls(self, name: str) -> list[str]:
        log = Path(self.env["CALLS"])
        lines = log.read_text().splitlines() if log.exists() else []
        return [line for line in lines if line.split()[0] == name]

    def publish(self, jars: dict[str, str]) -> None:
        """Makes these the pinned runtime jars, and has a stand-in for Maven serve them."""
        sums = ""
        for name, content in jars.items():
            (self.remote / name).write_text(content)
            sums += f"{hashlib.sha256(content.encode()).hexdigest()}  {name}\n"
        self.write("deps/runtime/pom.xml", "<project/>")
        self.write("deps/runtime/sha256sums", sums)
        self.stand_in("mvn", MAVEN)

    def make_jdk(self, home: Path, version: str) -> Path:
        self.stand_in(home / "bin/java")
        self.stand_in(home / "bin/javac")
        self.write(home / "release", f'JAVA_VERSION="{version}"\n')
        return home

    def start(self, script: str, *arguments: str) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            [self.root / script, *arguments],
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.addCleanup(self.kill, process)
        return process

    def kill(self, process: subprocess.Popen[str]) -> None:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def await_message(self, process: subprocess.Popen[str], text: str) -> None:
        assert process.stderr
        self.assertTrue(any(text in line for line in process.stderr), f"never said '{text}'")

    def finish(self, process: subprocess.Popen[str], status: int = 0) -> tuple[str, str]:
        out, err = process.communicate()
        self.assertEqual(process.returncode, status, out + err)
        return out.removesuffix("\n"), err

    def call(self, script: str, *arguments: str, status: int = 0) -> tuple[str, str]:
        return self.finish(self.start(script, *arguments), status)
