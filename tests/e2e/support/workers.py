"""Finds the processes that a command of the tests has started, and only those."""

import contextlib
import os
import select
import signal
import subprocess
import time
from pathlib import Path

# Only so that a failure is not a hang.
PATIENCE_SECONDS = 120


class Descendant:
    """Holds a process by a descriptor, so that a reused id never hits a stranger."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.proc = Path(f"/proc/{pid}")
        self._handle = os.pidfd_open(pid)

    def send(self, number: signal.Signals) -> None:
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(self._handle, number)

    def await_end(self) -> bool:
        return bool(select.select([self._handle], [], [], PATIENCE_SECONDS)[0])

    def close(self) -> None:
        self.send(signal.SIGKILL)
        os.close(self._handle)


def descendants(ancestor: int) -> dict[int, str]:
    """Returns the name of each process below `ancestor`, by its id."""
    children: dict[int, dict[int, str]] = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            name, _, rest = stat.read_text().partition("(")[2].rpartition(")")
            state, parent = rest.split()[:2]
            if state != "Z":
                children.setdefault(int(parent), {})[int(stat.parent.name)] = name
    found: dict[int, str] = {}
    pending = [ancestor]
    while pending:
        below = children.get(pending.pop(), {})
        found |= below
        pending += below
    return found


def await_workers(command: subprocess.Popen[bytes], count: int = 1) -> list[Descendant]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while command.poll() is None and time.monotonic() < deadline:
        found = [pid for pid, name in descendants(command.pid).items() if name == "java"]
        if len(found) >= count:
            return [Descendant(pid) for pid in found]
        time.sleep(0.02)
    raise AssertionError(f"never saw {count} workers; the command's status is {command.poll()}")
