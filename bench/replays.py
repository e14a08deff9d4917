"""Whether sequences show the same screens again, in another worker or on the stock runtime."""

import json
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench import checkout
from bench.tables import aligned, figure, printable

LENGTH = 100


@dataclass(frozen=True)
class Replays:
    app: str
    whole: list[str]  # where each sequence of LENGTH events first differed; "" for nowhere
    cut_short: list[str]  # the same of those that ended in a crash
    first_reset: float  # median seconds from asking for a fresh install to its first screen
    second_reset: float


def parse(app: str, output: str) -> Replays:
    data = json.loads(output)
    sequences = data["sequences"]
    return Replays(
        app=app,
        whole=[each["difference"] for each in sequences if each["events"] == LENGTH],
        cut_short=[each["difference"] for each in sequences if each["events"] < LENGTH],
        # A worker's first install includes its boot.
        first_reset=statistics.median(data["first_installs"][1:]),
        second_reset=statistics.median(data["second_installs"][1:]),
    )


def measure(apks: list[Path], second: Path, count: int, parallel: int) -> list[Replays]:
    program, first = checkout.program("capuchin-replays"), checkout.fast_runtime()

    def of_app(apk: Path) -> Replays:
        arguments = (apk, checkout.cache_folder(), first, second, str(count), str(LENGTH))
        return parse(apk.stem, checkout.output_of(program, *arguments))

    with ThreadPoolExecutor(parallel) as pool:
        return list(pool.map(of_app, apks))


def alike(differences: list[str]) -> str:
    return f"{differences.count('')}/{len(differences)}"


def summary(results: list[Replays]) -> str:
    rows = [["app", f"{LENGTH} events", "cut short", "reset ms", "in the replay", "ratio"]]
    ratios = [each.second_reset / each.first_reset for each in results]
    for each, ratio in zip(results, ratios, strict=True):
        resets = [figure(1000 * each.first_reset), figure(1000 * each.second_reset), figure(ratio)]
        rows.append([each.app, alike(each.whole), alike(each.cut_short), *resets])
    whole = [difference for each in results for difference in each.whole]
    cut_short = [difference for each in results for difference in each.cut_short]
    rows.append(["all", alike(whole), alike(cut_short), "", "", figure(statistics.median(ratios))])
    differences = [
        printable(f"{each.app}: {difference}")
        for each in results
        for difference in each.whole + each.cut_short
        if difference
    ]
    note = "Sequences with the same screen and crash at every step; the median ratio of resets."
    return "\n".join([aligned(rows), note, *differences])
