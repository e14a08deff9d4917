"""The runs behind the headline figures, and those figures as a Markdown table."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.corpus import App
from bench.errors import BadInputError
from bench.folder import ResultFolder
from bench.scores import Score

SEEDS = (1, 2, 3)
STRATEGIES = (
    "guided",
    "links",
    "callbacks",
    "concolic",
    "independence",
    "disturb",
    "systematic",
)
MONKEY_SECONDS = 180
NOT_MEASURED = "Not measured"
HEADING = "| | Measured |"

# By the name of a trial, once all its apps are done.
Results = Mapping[str, Sequence[Score]]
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
    Trial("rest", "60s", lambda app: "quick" not in app.suites),
)


def mean_coverage(scores: Sequence[Score]) -> float:
    return statistics.mean(score.percent for score in scores)


def with_spread(means: Sequence[float]) -> str:
    return f"{statistics.mean(means):.1f}% ({min(means):.1f} to {max(means):.1f})"


def androtest(results: Results) -> str:
    runs = [results[f"androtest-{seed}"] for seed in SEEDS]
    means = [mean_coverage(run) for run in runs]
    by_calls = [statistics.mean(each.by_calls for each in run) for run in runs]
    without = [mean - part for mean, part in zip(means, by_calls, strict=True)]
    return f"{with_spread(means)}; {with_spread(without)} without direct calls"


def known_crashes(results: Results, of_app: Callable[[Score], list[bool]]) -> str:
    found = [each for score in results["known"] for each in of_app(score)]
    missed = [f"`{score.app}`" for score in results["known"] if not all(of_app(score))]
    return f"{sum(found)} of {len(found)}" + (f"; missed in {', '.join(missed)}" if missed else "")


def runtime_faults(results: Results, labels: Labels) -> str:
    scores = [*results["default"], *results["rest"]]
    faults = [labels.get((score.app, crash)) for score in scores for crash in score.crashes]
    doubtful = faults.count("runtime") + faults.count(None)
    text = f"{doubtful} of {len(faults)}, or {100 * doubtful / max(len(faults), 1):.1f}%"
    if None in faults:
        text += f"; {faults.count(None)} of those have no label yet"
    # An app that never ran has no false report either, so the share alone would flatter.
    running = sum(score.percent > 0 for score in scores)
    return f"{text}. {running} of {len(scores)} apps ran some of their code"


def time_to_monkey(results: Results) -> str:
    goals = {score.app: score.covered[-1] for score in results["long-monkey"]}
    times = [score.seconds_to(goals[score.app]) for score in results["default"]]
    median = statistics.median(times)
    if median == math.inf:
        return "Over 60 s"
    missed = f"{times.count(math.inf)} of {len(times)} apps do not get there in 60 s"
    return f"{median:.1f} s, or {100 * median / MONKEY_SECONDS:.1f}% of its time; {missed}"


def tally(scores: Sequence[Score]) -> str:
    return f"{mean_coverage(scores):.1f}% and {sum(score.bugs for score in scores)}"


def against_parts(results: Results) -> str:
    parts = "; ".join(f"`{name}` {tally(results[name])}" for name in STRATEGIES)
    monkey = f"`monkey`, in 3 minutes, {tally(results['long-monkey'])}"
    return f"{tally(results['default'])}. Alone: {parts}; {monkey}"


def table(results: Results, labels: Labels) -> str:
    androtests = [f"androtest-{seed}" for seed in SEEDS]
    rows: list[tuple[str, Sequence[str], Callable[[Results], str]]] = [
        ("`androtest`: mean line coverage in 3 minutes, over three seeds", androtests, androtest),
        (
            "Scored known crashes that are found and replay, in 2 minutes",
            ["known"],
            lambda done: known_crashes(done, lambda score: score.known),
        ),
        (
            "Those of Themis among them",
            ["known"],
            lambda done: known_crashes(done, lambda score: score.themis),
        ),
        (
            "Confirmed crashes that are the runtime's fault: the whole corpus, 60 s",
            ["default", "rest"],
            lambda done: runtime_faults(done, labels),
        ),
        (
            "`quick`: median time to the coverage that `monkey` has after 3 minutes",
            ["default", "long-monkey"],
            time_to_monkey,
        ),
        (
            "`quick`, 60 s: mean coverage, and findings that replay and are not forced",
            ["default", "long-monkey", *STRATEGIES],
            against_parts,
        ),
    ]
    lines = [HEADING, "|---|---|"]
    for title, needs, measure in rows:
        is_measured = all(name in results for name in needs) and any(map(results.get, needs))
        lines.append(f"| {title} | {measure(results) if is_measured else NOT_MEASURED} |")
    return "\n".join(lines)


def put_table(page: Path, figures: str) -> None:
    """Replaces the page's table of figures, and leaves its other text."""
    lines = page.read_text(encoding="utf-8").splitlines() if page.exists() else [HEADING]
    if HEADING not in lines:
        raise BadInputError(f"{page} has no table that begins with {HEADING}")
    start = end = lines.index(HEADING)
    while end < len(lines) and lines[end].startswith("|"):
        end += 1
    ResultFolder(page.parent).write(page.name, "\n".join([*lines[:start], figures, *lines[end:]]))
