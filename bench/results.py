"""What was measured of one app, as plain values."""

from dataclasses import dataclass, field
from typing import Any

from bench.corpus import App, KnownCrash

# These share their first two names with some apps.
LIBRARY_PREFIXES = ("com.android.internal.", "com.google.android.material.")


@dataclass(frozen=True)
class Finding:
    id: str
    kind: str
    verdict: str
    reach: str
    exception: str
    message: str
    frames: list[str]
    steps: int
    file: str  # relative to the report
    former_id: str = ""

    @property
    def labelled_as(self) -> str:
        """The tables of labels and scores know a finding by its id of format 1."""
        return self.former_id or self.id


@dataclass(frozen=True)
class Report:
    """The part of report.json that is measured. The defaults stand for a run that wrote none."""

    launched: bool = False
    reason: str = ""
    events: int = 0
    startup_seconds: float | None = None
    events_per_second: float | None = None
    line_percent: float | None = None
    method_percent: float | None = None
    findings: list[Finding] = field(default_factory=list)
    limits: dict[str, int] = field(default_factory=dict)
    by_calls_percent: float = 0  # of lines, that only direct calls reached
    progress: list[list[float]] = field(default_factory=list)  # seconds, and what was covered


@dataclass(frozen=True)
class Sighting:
    """What became of a known crash."""

    crash: KnownCrash
    finding: str | None = None  # the id of the finding that matches it
    replayed: bool = False


@dataclass(frozen=True)
class Result:
    app: App
    revision: str  # of the program
    exit_code: int | None  # nothing when it ran out of time; negative for a signal
    reason: str  # why there is no verdict
    report: Report
    sightings: list[Sighting]


def percent(coverage: dict[str, Any], unit: str) -> float | None:
    counts = coverage.get(unit)
    return 100 * float(counts["covered"]) / counts["total"] if counts and counts["total"] else None


def parse_finding(data: dict[str, Any]) -> Finding:
    return Finding(
        id=str(data["id"]),
        kind=str(data["kind"]),
        verdict=str(data["verdict"]),
        reach=str(data["reach"]),
        exception=str(data.get("exception", "")),
        message=str(data.get("message", "")),
        frames=[str(frame) for frame in data.get("frames", ())],
        steps=len(data["steps"]),
        file=str(data["file"]),
        former_id=str(min(data.get("former_ids", ()), default="")),
    )


def parse_report(data: dict[str, Any]) -> Report:
    if data["format"] != 1:
        raise ValueError(f"its format is {data['format']}, not 1")
    launched = bool(data["launched"])
    seconds = data["seconds"]
    events = int(data["events"])
    coverage = data.get("coverage") or {}
    return Report(
        launched=launched,
        reason="interrupted" if data.get("interrupted") else str(data.get("reason", "")),
        events=events,
        startup_seconds=float(seconds["startup"]) if launched else None,
        events_per_second=events / seconds["exploring"] if seconds["exploring"] else None,
        line_percent=percent(coverage, "lines"),
        method_percent=percent(coverage, "methods"),
        findings=[parse_finding(finding) for finding in data["findings"]],
        limits={str(limit["what"]): int(limit["count"]) for limit in data["limits"]},
        by_calls_percent=percent(coverage.get("by_calls_alone", {}), "lines") or 0,
        progress=[[float(at), float(covered)] for at, covered in seconds.get("progress", ())],
    )


def restore_result(data: dict[str, Any]) -> Result:
    """The inverse of dataclasses.asdict."""
    app, report = data["app"], data["report"]
    crashes = tuple(KnownCrash(**crash) for crash in app["known_crashes"])
    return Result(
        app=App(**app | {"suites": tuple(app["suites"]), "known_crashes": crashes}),
        revision=data["revision"],
        exit_code=data["exit_code"],
        reason=data["reason"],
        report=Report(**report | {"findings": [Finding(**each) for each in report["findings"]]}),
        sightings=[
            Sighting(**each | {"crash": KnownCrash(**each["crash"])}) for each in data["sightings"]
        ],
    )


def method_of(frame: str) -> str:
    return frame.partition("(")[0]


def first_app_frame(finding: Finding, app: App) -> str | None:
    """The app's code shares its first two names with its package, or with a known crash's class.

    This does not ask the program what it took for the app's code, since that is being measured.
    """
    names = [app.package, *(method_of(crash.frame) for crash in app.known_crashes)]
    roots = tuple(".".join(name.split(".")[:2]) + "." for name in names)
    for frame in finding.frames:
        if frame.startswith(roots) and not frame.startswith(LIBRARY_PREFIXES):
            return frame
    return None


def matches(finding: Finding, crash: KnownCrash, app: App) -> bool:
    frame = first_app_frame(finding, app)
    return finding.kind == "crash" and method_of(frame or "") == method_of(crash.frame)
