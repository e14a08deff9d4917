"""How many of a run's confirmed findings are the runtime's fault, by a table of labels."""

from collections.abc import Sequence
from pathlib import Path

from bench.corpus import read_rows
from bench.errors import BadInputError
from bench.results import Result
from bench.tables import aligned, printable

LABELS = ("app", "android", "runtime")
UNLABELLED = "unlabelled"


def read_labels(path: Path) -> dict[tuple[str, str], str]:
    """By app and finding."""
    labels = {}
    for row in read_rows(path, ("app", "id", "fault")):
        if row["fault"] not in LABELS:
            raise BadInputError(f"{path}: the fault of {row['id']} must be {' or '.join(LABELS)}")
        labels[row["app"], row["id"]] = row["fault"]
    return labels


def count_row(name: str, faults: Sequence[str]) -> list[str]:
    # What nobody has looked at counts against the runtime.
    doubtful = faults.count("runtime") + faults.count(UNLABELLED)
    counts = [str(faults.count(label)) for label in (*LABELS, UNLABELLED)]
    return [
        name,
        str(len(faults)),
        *counts,
        f"{100 * doubtful / len(faults):.1f}" if faults else "-",
    ]


def summary(results: Sequence[Result], labels: dict[tuple[str, str], str]) -> str:
    confirmed = [
        (result.app.id, finding, labels.get((result.app.id, finding.labelled_as), UNLABELLED))
        for result in results
        for finding in result.report.findings
        if finding.verdict == "confirmed"
    ]
    rows = [
        ["reach", "confirmed", *LABELS, UNLABELLED, "runtime %"],
        count_row("any", [fault for _, _, fault in confirmed]),
        count_row("user", [fault for _, finding, fault in confirmed if finding.reach == "user"]),
    ]
    open_ones = [
        printable(f"{UNLABELLED}: {app} {finding.labelled_as} {finding.exception}")
        for app, finding, fault in confirmed
        if fault == UNLABELLED
    ]
    return "\n".join([aligned(rows), *open_ones])
