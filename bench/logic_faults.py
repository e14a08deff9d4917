"""Faults that do not crash: once one method of an app has run, another does its job wrongly."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.corpus import read_rows
from bench.errors import BadInputError
from bench.planting import Edit, descriptor_of

NOTHING = "nothing"
TWICE = "twice"
FLAG = "plantedFault:Z"
SOUND = "$sound"


@dataclass(frozen=True)
class Method:
    class_name: str
    name: str
    descriptor: str

    @staticmethod
    def parse(text: str) -> "Method":
        match = re.fullmatch(r"([^(]+)\.([^.(]+)(\(.*\).+)", text)
        if not match:
            raise BadInputError(f"{text!r} is not a method such as org.example.Notes.save(I)V")
        return Method(match[1], match[2], match[3])

    def header_in(self, smali: str) -> re.Match[str]:
        """Group 1 is its flags."""
        signature = re.escape(self.name + self.descriptor)
        match = re.search(rf"^\.method ((?:\w+ )*){signature}\n.*\n", smali, re.MULTILINE)
        if not match or {"static", "abstract", "native"} & set(match[1].split()):
            raise BadInputError(f"{self.class_name} has no instance method {self.name} with code")
        return match

    def call(self, name: str, how: str) -> str:
        """Of a method of its class and its descriptor, with its own arguments."""
        types = re.findall(r"\[*(?:L[^;]+;|[A-Z])", self.descriptor.partition(")")[0])
        last = sum(2 if each in ("J", "D") else 1 for each in types)
        target = f"{descriptor_of(self.class_name)}->{name}{self.descriptor}"
        return f"    invoke-{how}/range {{p0 .. p{last}}}, {target}\n"

    def returning(self, *, result: bool) -> str:
        """What was called last has returned, or else zero."""
        kind = self.descriptor.partition(")")[2][0]
        if kind == "V":
            return "    return-void\n"
        suffix = {"J": "-wide", "D": "-wide", "L": "-object", "[": "-object"}.get(kind, "")
        zero = "const-wide/16 v0, 0" if suffix == "-wide" else "const/4 v0, 0"
        return f"    {f'move-result{suffix} v0' if result else zero}\n    return{suffix} v0\n"


def with_trigger(smali: str, trigger: Method, victim: Method) -> str:
    at = trigger.header_in(smali).end()
    arming = f"    invoke-static {{}}, {descriptor_of(victim.class_name)}->armPlantedFault()V\n"
    return smali[:at] + arming + smali[at:]


def with_fault(smali: str, victim: Method, instead: str) -> str:
    """The method is renamed, and a new one of its name chooses what to do."""
    header = victim.header_in(smali)
    flag = f"{descriptor_of(victim.class_name)}->{FLAG}"
    sound = victim.call(victim.name + SOUND, "direct")
    if instead == NOTHING:
        fault = victim.returning(result=False)
    elif instead == TWICE:
        fault = sound
    else:
        other = Method(victim.class_name, instead, victim.descriptor).header_in(smali)
        how = "direct" if "private" in other[1] else "virtual"
        fault = victim.call(instead, how) + victim.returning(result=True)
    first_line, _, registers = header[0].partition("\n")
    return (
        f"{smali[: header.start()]}.field public static {FLAG}\n"
        ".method public static armPlantedFault()V\n    .locals 1\n"
        f"    const/4 v0, 1\n    sput-boolean v0, {flag}\n    return-void\n.end method\n"
        f"{first_line}\n    .locals 2\n    sget-boolean v0, {flag}\n    if-eqz v0, :sound\n"
        f"{fault}    :sound\n{sound}{victim.returning(result=True)}.end method\n"
        f".method private {victim.name}{SOUND}{victim.descriptor}\n{registers}"
        f"{smali[header.end() :]}"
    )


def read_edits(path: Path) -> dict[str, list[Edit]]:
    """By app."""
    edits: dict[str, list[Edit]] = {}
    for row in read_rows(path, ("app", "after", "method", "instead")):
        if row["app"] in edits:
            raise BadInputError(f"{path} has two faults for {row['app']}")
        trigger, victim = Method.parse(row["after"]), Method.parse(row["method"])
        edits[row["app"]] = [
            Edit(trigger.class_name, partial(with_trigger, trigger=trigger, victim=victim)),
            Edit(victim.class_name, partial(with_fault, victim=victim, instead=row["instead"])),
        ]
    return edits
