"""Finds what got worse between two sets of results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bench.errors import BadInputError
from bench.results import Result


@dataclass(frozen=True)
class Comparison:
    compared: int
    left_out: list[str]  # apps that only one side has, or whose APKs differ
    losses: list[str]
    gains: list[str]


def achievements(result: Result) -> Iterator[str]:
    if result.report.launched:
        yield "launches"
    for sighting in result.sightings:
        crash = f"{sighting.crash.exception} at {sighting.crash.frame}"
        if sighting.finding is not None:
            yield f"finds {crash}"
        if sighting.replayed:
            yield f"replays {crash}"


def only_in(first: Result, second: Result) -> list[str]:
    shared = set(achievements(second))
    return [f"{first.app.id} {each}" for each in achievements(first) if each not in shared]


def compare(earlier: Sequence[Result], later: Sequence[Result]) -> Comparison:
    before = {(result.app.id, result.app.sha256): result for result in earlier}
    after = {(result.app.id, result.app.sha256): result for result in later}
    pairs = [(before[key], after[key]) for key in before if key in after]
    if not pairs:
        raise BadInputError("the two folders have no app in common")
    return Comparison(
        compared=len(pairs),
        left_out=sorted({name for name, _ in before.keys() ^ after.keys()}),
        losses=[loss for old, new in pairs for loss in only_in(old, new)],
        gains=[gain for old, new in pairs for gain in only_in(new, old)],
    )
