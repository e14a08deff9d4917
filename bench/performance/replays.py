"""Whether sequences show the same screens again, in another worker or on the stock runtime."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench import checkout
from bench.checkout import Build
from bench.tables import aligned, printable

LENGTH = 100


@dataclass(frozen=True)
class Replays:
    app: str
    whole: list[str]  # where each sequence of LENGTH events first differed; "" for nowhere
    cut_short: list[str]  # the same of those that ended in a crash


def parse(app: str, output: str) -> Replays:
    data = json.loads(output)
    sequences = data["sequences"]
    return Replays(
        app=app,
        whole=[each["difference"] for each in sequences if each["events"] == LENGTH],
        cut_short=[each["difference"] for each in sequences if each["events"] < LENGTH],
    )


def record_and_replay(apk: Path, first: Build, second: Build, count: int, length: int) -> str:
    """What capuchin-replays prints. The program of the first build drives both runtimes."""
    arguments = (apk, checkout.cache_folder(), first.runtime, second.runtime)
    program = first.programs / "capuchin-replays"
    return checkout.output_of(program, *arguments, str(count), str(length))


def measure(apks: list[Path], on_stock: bool, count: int, parallel: int) -> list[Replays]:
    first = checkout.release() if on_stock else checkout.current()
    second = checkout.stock() if on_stock else first

    def of_app(apk: Path) -> Replays:
        return parse(apk.stem, record_and_replay(apk, first, second, count, LENGTH))

    with ThreadPoolExecutor(parallel) as pool:
        return list(pool.map(of_app, apks))


def alike(differences: list[str]) -> str:
    return f"{differences.count('')}/{len(differences)}"


def summary(results: list[Replays]) -> str:
    rows = [["app", f"{LENGTH} events", "cut short"]]
    rows += [[each.app, alike(each.whole), alike(each.cut_short)] for each in results]
    whole = [difference for each in results for difference in each.whole]
    cut_short = [difference for each in results for difference in each.cut_short]
    rows.append(["all", alike(whole), alike(cut_short)])
    differences = [
        printable(f"{each.app}: {difference}")
        for each in results
        for difference in each.whole + each.cut_short
        if difference
    ]
    note = "Sequences with the same screen and crash at every step."
    return "\n".join([aligned(rows), note, *differences])
