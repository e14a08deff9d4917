"""Reads the members of Android's public SDK from the TypeScript declarations of its android.jar."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT

SCOPE = re.compile(r"(\t*)(?:declare|export) (?:abstract )?(?:module|class) (\w+)")
METHOD = re.compile(r"\t+public (?:static )?(?:abstract )?(\w+)(?:<.*?>)?\((.*)\): .*;")
SERVICE = re.compile(r'\t+public static \w+_SERVICE: "(.*)";')
PARAMETER = re.compile(r"(\w+)\??: ([\w.]+)")
SINCE = re.compile(r"@since (\d+)")


def members(api_level: int) -> Iterator[str]:
    """Gives lines of `service NAME`, and of `CLASS METHOD PARAMETER:TYPE...`."""
    found = subprocess.run([ROOT / "scripts/public-sdk"], stdout=subprocess.PIPE, check=True)
    scopes: list[tuple[str, int]] = []
    since = 0
    for line in Path(found.stdout.decode().strip()).read_text().splitlines():
        if line.lstrip().startswith(("/*", "*")):
            since = int(note[1]) if (note := SINCE.search(line)) else since
            continue
        if scope := SCOPE.match(line):
            scopes[len(scope[1]) :] = [(scope[2], since)]
        elif scopes and max(since, scopes[-1][1]) <= api_level:
            yield from member(".".join(name for name, _ in scopes), line)
        since = 0


def member(owner: str, line: str) -> Iterator[str]:
    if owner == "android.content.Context" and (service := SERVICE.match(line)):
        yield f"service {service[1]}"
    elif owner.startswith("android.") and (method := METHOD.match(line)):
        parameters = [f"{name}:{kind}" for name, kind in PARAMETER.findall(method[2])]
        yield " ".join([owner, method[1], *parameters])
