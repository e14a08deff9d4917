"""The runs behind the headline figures, and those figures as a Markdown table."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bench.corpus import App
from bench.results import Report, Result, Sighting

SEEDS = (1, 2, 3)
STRATEGIES = (
    "guided",
    "links",
    "callbacks",
    "concolic",
    "independence",
    "disturb",
    "systematic",
    "monkey",
)
MONKEY_SECONDS = 180
NOT_MEASURED = "Not measured"

# By the name of a trial, once all its apps are done.
Results = Mapping[str, Sequence[Result]]
Labels = Mapping[tuple[str, str], str]


@dataclass(frozen=True)
class Trial:
    name: str
    time: str
    takes: Callable[[App], bool]
    seed: int = 1
    strategy: str | None = None


def in_suite(suite: str) -> Callable[[App], bool]:
    return lambda app: suite in app.suites


def has_scored_crash(app: App) -> bool:
    return any(crash.group == "scored" for crash in app.known_crashes)


TRIALS = (
    Trial("default", "60s", in_suite("quick")),
    Trial("known", "2m", has_scored_crash),
    *(Trial(f"androtest-{seed}", "3m", in_suite("androtest"), seed) for seed in SEEDS),
    Trial("long-monkey", f"{MONKEY_SECONDS}s", in_suite("quick"), strategy="monkey"),
    *(Trial(name, "60s", in_suite("quick"), strategy=name) for name in STRATEGIES),
    Trial("corpus", "60s", lambda app: True),
)


def coverage_of(report: Report) -> float:
    """An app that did not launch counts as 0."""
    finest = report.line_percent if report.line_percent is not None else report.method_percent
    return finest or 0


def mean_coverage(results: Sequence[Result]) -> float:
    return statistics.mean(coverage_of(result.report) for result in results)


def with_spread(means: Sequence[float]) -> str:
    return f"{statistics.mean(means):.1f}% ({min(means):.1f} to {max(means):.1f})"


def androtest(results: Results) -> str:
    runs = [results[f"androtest-{seed}"] for seed in SEEDS]
    means = [mean_coverage(run) for run in runs]
    by_calls = [statistics.mean(each.report.by_calls_percent for each in run) for run in runs]
    without = [mean - part for mean, part in zip(means, by_calls, strict=True)]
    return f"{with_spread(means)}; {with_spread(without)} without direct calls"


def known_crashes(results: Results, counts: Callable[[Sighting], bool]) -> str:
    sightings = [each for result in results["known"] for each in result.sightings]
    scored = [each for each in sightings if each.crash.group == "scored" and counts(each)]
    return f"{sum(each.replayed for each in scored)} of {len(scored)}"


def runtime_faults(results: Results, labels: Labels) -> str:
    faults = [
        labels.get((result.app.id, finding.id))
        for result in results["corpus"]
        for finding in result.report.findings
        if finding.kind == "crash" and finding.verdict == "confirmed"
    ]
    doubtful = faults.count("runtime") + faults.count(None)
    text = f"{doubtful} of {len(faults)}, or {100 * doubtful / max(len(faults), 1):.1f}%"
    return text + (f"; {faults.count(None)} of those have no label yet" if None in faults else "")


def seconds_to_match(own: Report, monkey: Report) -> float:
    goal = monkey.progress[-1][1] if monkey.progress else 0
    return next((seconds for seconds, covered in own.progress if covered >= goal), math.inf)


def time_to_monkey(results: Results) -> str:
    monkeys = {result.app.id: result.report for result in results["long-monkey"]}
    times = [seconds_to_match(each.report, monkeys[each.app.id]) for each in results["default"]]
    median = statistics.median(times)
    if median == math.inf:
        return "Over 60 s"
    missed = f"{times.count(math.inf)} of {len(times)} apps do not get there in 60 s"
    return f"{median:.1f} s, or {100 * median / MONKEY_SECONDS:.1f}% of its time; {missed}"


def tally(results: Sequence[Result]) -> str:
    findings = [finding for result in results for finding in result.report.findings]
    bugs = sum(each.verdict == "confirmed" and each.reach != "forced" for each in findings)
    return f"{mean_coverage(results):.1f}% and {bugs}"


def against_parts(results: Results) -> str:
    parts = "; ".join(f"`{name}` {tally(results[name])}" for name in STRATEGIES)
    return f"{tally(results['default'])}. Alone: {parts}"


def table(results: Results, labels: Labels) -> str:
    androtests = [f"androtest-{seed}" for seed in SEEDS]
    rows: list[tuple[str, Sequence[str], Callable[[Results], str]]] = [
        ("`androtest`: mean line coverage in 3 minutes, over three seeds", androtests, androtest),
        (
            "Scored known crashes that are found and replay, in 2 minutes",
            ["known"],
            lambda done: known_crashes(done, lambda _: True),
        ),
        (
            "Those of Themis among them",
            ["known"],
            lambda done: known_crashes(done, lambda each: each.crash.of_themis),
        ),
        (
            "Confirmed crashes that are the runtime's fault: the whole corpus, 60 s",
            ["corpus"],
            lambda done: runtime_faults(done, labels),
        ),
        (
            "`quick`: median time to the coverage that `monkey` has after 3 minutes",
            ["default", "long-monkey"],
            time_to_monkey,
        ),
        (
            "`quick`, 60 s: mean coverage, and confirmed findings that are not forced",
            ["default", *STRATEGIES],
            against_parts,
        ),
    ]
    lines = ["| | Measured |", "|---|---|"]
    for title, needs, measure in rows:
        is_measured = all(results.get(name) for name in needs)
        lines.append(f"| {title} | {measure(results) if is_measured else NOT_MEASURED} |")
    return "\n".join(lines)
