"""Turns results into plain text."""

import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict

from bench.folder import Settings
from bench.results import Finding, Result, Sighting, first_app_frame

VERDICTS = ("confirmed", "likely", "unlikely", "pruned")
TOP_FRAMES = 6
MESSAGE_LENGTH = 300


def printable(text: str) -> str:
    """Text from an app must not steer the terminal, or pass for another line."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def exit_text(result: Result) -> str:
    return "-" if result.exit_code is None else str(result.exit_code)


def count_verdicts(findings: Iterable[Finding]) -> list[str]:
    counts = Counter(finding.verdict for finding in findings)
    return [str(counts[verdict]) for verdict in VERDICTS]


def count_sightings(sightings: Sequence[Sighting]) -> str:
    if not sightings:
        return "-"
    found = sum(sighting.finding is not None for sighting in sightings)
    return f"{found}/{sum(sighting.replayed for sighting in sightings)}/{len(sightings)}"


def app_table(results: Sequence[Result]) -> str:
    head = ["app", "launched", "exit", "events/s", "start s", "lines %", "methods %"]
    rows = [[*head, *VERDICTS, "known", "limits", "reason"]]
    for result in results:
        report = result.report
        rows.append(
            [
                result.app.id,
                yes_or_no(report.launched),
                exit_text(result),
                figure(report.events_per_second),
                figure(report.startup_seconds),
                figure(report.line_percent),
                figure(report.method_percent),
                *count_verdicts(report.findings),
                count_sightings(result.sightings),
                str(len(report.limits)),
                result.reason,
            ]
        )
    return aligned(rows)


def average(method: Callable[[list[float]], float], values: Iterable[float | None]) -> str:
    present = [value for value in values if value is not None]
    return figure(method(present) if present else None)


def suite_row(name: str, results: Sequence[Result]) -> list[str]:
    launched = [result.report for result in results if result.report.launched]
    return [
        name,
        f"{len(launched)}/{len(results)}",
        average(statistics.median, (report.events_per_second for report in launched)),
        average(statistics.median, (report.startup_seconds for report in launched)),
        average(statistics.mean, (report.line_percent for report in launched)),
        average(statistics.mean, (report.method_percent for report in launched)),
        *count_verdicts(finding for result in results for finding in result.report.findings),
    ]


def suite_table(results: Sequence[Result]) -> str:
    rows = [["suite", "launched", "events/s", "start s", "lines %", "methods %", *VERDICTS]]
    rows.append(suite_row("all", results))
    for suite in sorted({suite for result in results for suite in result.app.suites}):
        rows.append(suite_row(suite, [each for each in results if suite in each.app.suites]))
    return aligned(rows) + "\nOf the apps that launched: median speed and start, mean coverage."


def known_crash_table(results: Sequence[Result]) -> str:
    rows = [["app", "group", "finding", "replayed", "known crash"]]
    groups: dict[str, list[Sighting]] = {}
    for result in results:
        for sighting in result.sightings:
            crash = sighting.crash
            groups.setdefault(crash.group, []).append(sighting)
            if sighting.finding is not None:
                replayed = yes_or_no(sighting.replayed)
                rows.append([result.app.id, crash.group, sighting.finding, replayed, crash.frame])
    if not groups:
        return ""
    counts = ", ".join(f"{name} {count_sightings(groups[name])}" for name in sorted(groups))
    total = f"Known crashes (found/replayed/listed): {counts}"
    return f"{aligned(rows)}\n{total}" if len(rows) > 1 else total


def limit_table(results: Sequence[Result]) -> str:
    apps: dict[str, list[str]] = {}
    for result in results:
        for what in result.report.limits:
            apps.setdefault(what, []).append(result.app.id)
    commonest = sorted(apps, key=lambda what: (-len(apps[what]), what))
    rows = [[str(len(apps[what])), apps[what][0], what] for what in commonest]
    return aligned([["apps", "such as", "limit"], *rows]) if rows else ""


def summary(settings: Settings, results: Sequence[Result]) -> str:
    chosen = [f"{name} {value}" for name, value in asdict(settings).items() if value is not None]
    revisions = sorted({result.revision for result in results})
    parts = [
        printable(f"{', '.join(chosen)}, revision {' and '.join(revisions) or '-'}"),
        app_table(results),
        limit_table(results),
        known_crash_table(results),
        suite_table(results),
    ]
    return "\n\n".join(part for part in parts if part)


def describe_finding(result: Result, finding: Finding) -> str:
    known = any(sighting.finding == finding.id for sighting in result.sightings)
    frames = finding.frames[:TOP_FRAMES]
    app_frame = first_app_frame(finding, result.app)
    if app_frame and app_frame not in frames:
        frames += ["...", app_frame]
    lines = [
        f"{result.app.id} {finding.id}: {finding.verdict} {finding.kind}, reach {finding.reach}, "
        f"{finding.steps} steps{', known' if known else ''}",
        f"  {finding.exception}: {finding.message[:MESSAGE_LENGTH]}".removesuffix(": "),
        *(f"    {frame}" for frame in frames),
        f"  apps/{result.app.id}/out/{finding.file}",
    ]
    return "\n".join(map(printable, lines))


def finding_list(results: Sequence[Result]) -> str:
    entries = [describe_finding(each, found) for each in results for found in each.report.findings]
    return "\n\n".join(entries) or "No findings."


def progress_line(result: Result) -> str:
    report = result.report
    launch = "launched" if report.launched else "did not launch"
    line = f"{result.app.id}: {launch}, exit {exit_text(result)}, {len(report.findings)} findings"
    return printable(f"{line}; {result.reason}" if result.reason else line)
