"""What the scoreboard keeps of each run: little enough to be committed beside its figures."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

from bench.errors import BadInputError
from bench.folder import ResultFolder
from bench.results import Finding, Result

# The seconds at which the coverage is noted. A time to some coverage is rounded up to one of them.
MARKS = (1, 2, 3, 4, 6, 9, 12, 18, 24, 30, 36, 48, 60)


@dataclass(frozen=True)
class Score:
    trial: str
    app: str
    revision: str
    percent: float  # of lines, or of methods where a build has no lines; 0 if it did not launch
    by_calls: float  # the part of that which only direct calls reached
    covered: list[int]  # at each of the marks, and at the end
    bugs: int
    crashes: list[str]  # the ids of the confirmed ones
    known: list[bool]  # whether each of its scored crashes was found, and replayed
    themis: list[bool]  # the same, for those of Themis

    def seconds_to(self, covered: int) -> float:
        reached = (at for at, own in zip(MARKS, self.covered, strict=False) if own >= covered)
        return next(reached, math.inf)


def is_bug(finding: Finding) -> bool:
    """A difference between screens is only reported once it has replayed, whatever its verdict."""
    has_replayed = finding.verdict == "confirmed" or finding.kind in ("data-loss", "logic")
    return has_replayed and finding.reach != "forced"


def score_of(trial: str, result: Result) -> Score:
    report = result.report
    finest = report.line_percent if report.line_percent is not None else report.method_percent
    scored = [each for each in result.sightings if each.crash.group == "scored"]
    return Score(
        trial=trial,
        app=result.app.id,
        revision=result.revision,
        percent=round(finest or 0, 2),
        by_calls=round(report.by_calls_percent, 2),
        covered=[
            max((int(covered) for at, covered in report.progress if at <= mark), default=0)
            for mark in (*MARKS, math.inf)
        ],
        bugs=sum(map(is_bug, report.findings)),
        crashes=[
            each.labelled_as
            for each in report.findings
            if each.kind == "crash" and each.verdict == "confirmed"
        ],
        known=[each.replayed for each in scored],
        themis=[each.replayed for each in scored if each.crash.of_themis],
    )


class ScoreFile:
    """A line of JSON for each trial and app."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
            scores = [Score(**json.loads(line)) for line in lines if line.strip()]
        except (ValueError, TypeError) as error:
            raise BadInputError(f"{path} is damaged: {error}") from error
        self.scores = {(score.trial, score.app): score for score in scores}

    def add(self, score: Score) -> None:
        self.scores[score.trial, score.app] = score
        lines = [json.dumps(asdict(self.scores[key])) for key in sorted(self.scores)]
        ResultFolder(self.path.parent).write(self.path.name, "\n".join(lines))
