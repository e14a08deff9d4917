"""Runs the program under test so that it never outlives the benchmark."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

GRACE_SECONDS = 5


async def run_logged(command: list[str], log: Path, timeout: float) -> int | None:
    """Gives the exit code, or nothing when time ran out. Writes LOG.out and LOG.err."""
    with open(f"{log}.out", "wb") as out, open(f"{log}.err", "wb") as err:
        process = await asyncio.create_subprocess_exec(
            # This reaches the program even when the benchmark is killed outright.
            *("setpriv", "--pdeathsig", "TERM", *command),
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            # Ctrl-C must not reach it first, or its shortened run would count as a whole one.
            start_new_session=True,
        )
    try:
        return await asyncio.wait_for(process.wait(), timeout)
    except TimeoutError:
        return None
    finally:
        if process.returncode is None:
            await stop(process)


async def stop(process: asyncio.subprocess.Process) -> None:
    for request in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, request)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), GRACE_SECONDS)
            return


def revision_of(program: str) -> str:
    """The commit of the checkout that holds the program."""
    command = ["git", "-C", str(Path(program).parent), "describe", "--always", "--dirty"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
