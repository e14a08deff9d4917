"""The translator's time and memory, beside dex2jar's."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from bench import checkout
from bench.errors import BadInputError
from bench.tables import aligned

ROUNDS = 3


def seconds_and_megabytes(command: Sequence[str | Path], folder: str) -> tuple[float, float]:
    start = time.monotonic()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status != 0:
        raise BadInputError(f"{command[0]} failed")
    return time.monotonic() - start, used.ru_maxrss / 1024


def medians(runs: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.median(values) for values in zip(*runs, strict=True)]


def compare(apk: Path) -> str:
    runtime = checkout.current().runtime
    jars = checkout.output_of(checkout.ROOT / "scripts/jars", "bench")
    theirs: list[str | Path] = [checkout.jdk() / "bin/java", "-cp", f"{jars}/*"]
    theirs += ["com.googlecode.dex2jar.tools.Dex2jarCmd", "-f", "-o", "theirs.jar", apk.absolute()]
    ours: list[str | Path] = [checkout.program("dex_to_jar"), "--repeatable"]
    ours += [runtime / "platform.index", runtime / "redirects.txt", "ours.jar", apk.absolute()]
    with tempfile.TemporaryDirectory() as folder:
        rounds = [
            [seconds_and_megabytes(command, folder) for command in (theirs, ours)]
            for _ in range(ROUNDS)
        ]
    slow, fast = (medians(runs) for runs in zip(*rounds, strict=True))
    ratios = [before / after for before, after in zip(slow, fast, strict=True)]
    named = {"dex2jar": slow, "Capuchin": fast, "ratio": ratios}
    rows = [[name, *(f"{value:.2f}" for value in values)] for name, values in named.items()]
    return aligned([["", "seconds", "peak MB"], *rows])
