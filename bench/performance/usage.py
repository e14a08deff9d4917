"""Runs a command, and watches the time and memory of it and of the JVMs below it."""

import os
import re
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PERIOD_SECONDS = 0.25
TICKS = os.sysconf("SC_CLK_TCK")
PAGE_MEGABYTES = os.sysconf("SC_PAGE_SIZE") / 2**20


@dataclass(frozen=True)
class Sample:
    seconds: float  # since the command started
    own_cpu: float
    workers_cpu: float  # of those that have ended too
    own_megabytes: float
    worker_megabytes: float  # of the largest


def cpu_and_memory(pid: int) -> tuple[float, float]:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / TICKS, int(fields[21]) * PAGE_MEGABYTES


def descendants(pid: int) -> list[int]:
    found: list[int] = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, children.read_text().split()):
            found += [child, *descendants(child)]
    return found


def watch(
    command: Sequence[str | Path],
    env: Mapping[str, str],
    log: Path,
    enough: re.Pattern[bytes] | None = None,
) -> list[Sample]:
    """The command's output goes to `log`. It is interrupted for as long as that holds `enough`."""
    samples: list[Sample] = []
    cpu_of_worker: dict[int, float] = {}
    start = time.monotonic()
    with (
        log.open("wb") as out,
        subprocess.Popen(command, env=os.environ | env, stdout=out, stderr=out) as process,
    ):
        while process.poll() is None:
            # Any of them may end while it is being looked at.
            with suppress(FileNotFoundError, ProcessLookupError):
                workers = {pid: cpu_and_memory(pid) for pid in descendants(process.pid)}
                cpu_of_worker |= {pid: cpu for pid, (cpu, _) in workers.items()}
                largest = max((memory for _, memory in workers.values()), default=0.0)
                cpu, memory = cpu_and_memory(process.pid)
                now = time.monotonic() - start
                samples.append(Sample(now, cpu, sum(cpu_of_worker.values()), memory, largest))
            if enough and enough.search(log.read_bytes()):
                process.send_signal(signal.SIGINT)
            time.sleep(PERIOD_SECONDS)
    return samples


def own_share(samples: Sequence[Sample], begin: float, end: float) -> float:
    """Of all the CPU time that was used between those two moments."""
    first, *_, last = [sample for sample in samples if begin <= sample.seconds <= end]
    own = last.own_cpu - first.own_cpu
    return own / (own + last.workers_cpu - first.workers_cpu)
