"""What runs on a node. It is sent there whole, so it imports nothing else of this package."""

import contextlib
import fcntl
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

SAVED_RUN = "run.saved"
BAD_INPUT = 2
NO_VERDICT = 3

# Content by relative path.
Parcel = dict[str, bytes]


@dataclass(frozen=True)
class Result:
    saved: bytes = b""
    refusal: str = ""  # of the user's input, which no other try will mend


class NodeTrouble(Exception):
    """The command left no result, and may do better elsewhere."""


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Named and locked like the engine's own, so that the engine removes it after a kill."""
    with tempfile.TemporaryDirectory(prefix="capuchin-temporary-") as folder:
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield Path(folder)
        finally:
            os.close(lock)


def write_runs(folder: Path, runs: Sequence[bytes]) -> list[str]:
    paths = [folder / f"{number}.saved" for number in range(len(runs))]
    for path, content in zip(paths, runs, strict=True):
        path.write_bytes(content)
    return [str(path) for path in paths]


def _run(command: list[str], cwd: Path, out: Path) -> Result:
    # When Ray loses its worker, the engine must not go on beside the next try.
    ended = subprocess.run(
        ["setpriv", "--pdeathsig", "KILL", "--", *command, "--out", str(out)],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    last_words = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if ended.returncode == BAD_INPUT:
        return Result(refusal=last_words.removeprefix("capuchin: "))
    if not 0 <= ended.returncode <= NO_VERDICT or not (out / SAVED_RUN).exists():
        raise NodeTrouble(f"{os.uname().nodename}: status {ended.returncode}: {last_words}")
    return Result((out / SAVED_RUN).read_bytes())


def explore(command: list[str], parcel: Parcel, earlier: bytes) -> Result:
    with scratch_folder() as folder:
        for name, content in parcel.items():
            path = folder / "files" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        start = ["--start-from", *write_runs(folder, [earlier])] if earlier else []
        return _run([*command, *start], folder / "files", folder / "out")


def merge(program: str, *results: Result) -> Result:
    for result in results:
        if result.refusal:
            return result
    with scratch_folder() as folder:
        runs = write_runs(folder, [result.saved for result in results])
        return _run([program, "merge", *runs], folder, folder / "out")
