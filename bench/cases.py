"""Counts the cases of an app that prints a line for each, as IntentBench does.

A line does not say where it is from, so a copy of the app has each call of println say so.
"""

import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

from bench import checkout, planting

PRINT = re.compile(r"invoke-virtual (\{.*\}), Ljava/io/PrintStream;->println\((.*)\)V")
# What is printed for an extra that did not arrive.
DEFAULTS = {"null", "0", "0.0"}

# It prints each case's first line alone, since one of them is in an endless loop.
PRINTER = """
.method public static case{number}(Ljava/io/PrintStream;{type})V
    .locals 2
    sget-boolean v0, Lcases/Printer;->done{number}:Z
    if-nez v0, :end
    const/4 v0, 1
    sput-boolean v0, Lcases/Printer;->done{number}:Z
    const-string v0, "case {number}: "
    invoke-virtual {{p0, v0}}, Ljava/io/PrintStream;->print(Ljava/lang/String;)V
    invoke-virtual {{{registers}}}, Ljava/io/PrintStream;->println({type})V
    :end
    return-void
.end method
.field static done{number}:Z
"""


def labelled(smali: str, name: str, cases: list[str], printers: list[str]) -> str:
    """Adds the class's cases, and a printer for each."""

    def label(call: re.Match[str]) -> str:
        number, type_ = len(cases), call[2]
        lines = re.findall(r"\.line (\d+)", smali[: call.start()])
        cases.append(f"{name}:{lines[-1] if lines else '?'}")
        count = 1 if not type_ else 3 if type_ in ("J", "D") else 2
        registers = ", ".join(f"p{each}" for each in range(count))
        printers.append(PRINTER.format(number=number, type=type_, registers=registers))
        return (
            f"invoke-static {call[1]}, Lcases/Printer;->case{number}(Ljava/io/PrintStream;{type_})V"
        )

    return PRINT.sub(label, smali)


def write_labelled_copy(apk: Path, package: str, folder: Path) -> list[str]:
    with zipfile.ZipFile(apk) as archive:
        for entry in filter(planting.dex_number, archive.namelist()):
            checkout.output_of(
                "baksmali", "d", "-o", folder / "all", archive.extract(entry, folder)
            )
    own = folder / "all" / package.replace(".", "/")
    cases: list[str] = []
    printers = [".class public Lcases/Printer;\n.super Ljava/lang/Object;\n"]
    for file in sorted(own.rglob("*.smali")):
        file.write_text(labelled(file.read_text("utf-8"), file.stem, cases, printers), "utf-8")
    (own / "Printer.smali").write_text("".join(printers))
    checkout.output_of("smali", "a", "--api", "28", "-o", folder / "new.dex", own)
    planting.write_with_classes(apk, (folder / "new.dex").read_bytes(), folder / "app.apk")
    return cases


def passed_in(log: str) -> set[int]:
    printed = re.findall(r"^case (\d+): (.*)$", log, re.MULTILINE)
    return {int(number) for number, text in printed if text not in DEFAULTS}


def count(apk: Path, package: str, events: int, program: Path) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = write_labelled_copy(apk, package, folder)
        options = ["--strategy", "links", "--events", str(events), "--fail-on", "never"]
        # An app whose launcher closes at once has no verdict, so the status tells nothing.
        subprocess.run([program, "test", "app.apk", *options], cwd=folder, capture_output=True)
        passed = passed_in((folder / "capuchin-out/logs/worker-1.log").read_text(errors="replace"))
    missed = [f"not passed: {case}" for number, case in enumerate(cases) if number not in passed]
    return "\n".join([*missed, f"{len(passed)} of {len(cases)} cases passed"])
