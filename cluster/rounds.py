"""Runs the rounds of each app. Ray places the tasks, and repeats those that it loses."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ray

from cluster import node
from cluster.apps import App, BadInput

# So many results are merged at once, and those merges again.
FAN_IN = 16
RETRIES = 5
# A worker, and another while a crash is confirmed.
TASK_MEMORY = 3 << 30


@dataclass(frozen=True)
class Settings:
    rounds: int
    tasks: int
    resume: bool
    own_program: str
    nodes_program: str
    test_options: list[str]
    merge_options: list[str]
    sent: node.Parcel


@dataclass(frozen=True)
class Verdict:
    status: int
    summary: str = ""
    complaint: str = ""


class NoCluster(Exception):
    pass


def connect(address: str) -> int:
    """Returns how many tasks the cluster can run at once."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    ray.cloudpickle.register_pickle_by_value(node)
    own = {"include_dashboard": False} if address == "local" else {}
    try:
        ray.init(address, logging_level="error", log_to_driver=False, **own)
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise NoCluster(str(error).partition("\n")[0]) from error
    alive = [each["Resources"] for each in ray.nodes() if each["Alive"]]
    room = sum(min(each.get("CPU", 0), each.get("memory", 0) // TASK_MEMORY) for each in alive)
    if room < 1:
        raise NoCluster(f"no node has a core and {TASK_MEMORY >> 30} GB to give")
    return int(room)


def _start(function: Callable[..., node.Result], *arguments: object) -> Any:
    task = ray.remote(memory=TASK_MEMORY, max_retries=RETRIES, retry_exceptions=True)(function)
    return task.remote(*arguments)


def _run_round(app: App, settings: Settings, parcel: Any, earlier: bytes) -> list[node.Result]:
    program = settings.nodes_program
    command = [program, "test", app.path_on_node, "--jobs", "1", *settings.test_options]
    start = ray.put(earlier)
    pending = [
        _start(node.explore, [*command, "--shard", f"{number}/{settings.tasks}"], parcel, start)
        for number in range(1, settings.tasks + 1)
    ]
    while len(pending) > FAN_IN:
        pending = [
            _start(node.merge, program, *pending[first : first + FAN_IN])
            for first in range(0, len(pending), FAN_IN)
        ]
    results: list[node.Result] = ray.get(pending)
    return results


def _merge(app: App, settings: Settings, runs: Sequence[bytes]) -> Verdict:
    with node.scratch_folder() as folder:
        command = [settings.own_program, "merge", *node.write_runs(folder, runs)]
        command += [f"--out={app.out}", f"--app={app.path}", *settings.merge_options]
        ended = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return Verdict(ended.returncode, ended.stdout, ended.stderr)


def _run_rounds(app: App, settings: Settings) -> Verdict:
    saved = app.out / node.SAVED_RUN
    earlier = saved.read_bytes() if settings.resume and saved.exists() else b""
    parcel = ray.put(settings.sent | app.parcel())
    for number in range(1, settings.rounds + 1):
        results = _run_round(app, settings, parcel, earlier)
        for result in results:
            if result.refusal:
                raise BadInput(result.refusal.replace(app.path_on_node, str(app.path)))
        runs = [earlier] if earlier else []
        verdict = _merge(app, settings, runs + [result.saved for result in results])
        # Without a summary, the merge itself has failed.
        if not verdict.summary:
            break
        earlier = saved.read_bytes()
        print(f"{str(app.path)!r}: round {number} of {settings.rounds} is saved", file=sys.stderr)
    return verdict


def test_app(app: App, settings: Settings) -> Verdict:
    try:
        return _run_rounds(app, settings)
    except BadInput as error:
        return Verdict(node.BAD_INPUT, complaint=f"capuchin: {error}\n")
    except (ray.exceptions.RayError, OSError) as error:
        cause = str(getattr(error, "cause", None) or error).partition("\n")[0]
        complaint = f"capuchin: a round failed, and those before it are saved: {cause}\n"
        return Verdict(node.NO_VERDICT, complaint=complaint)
