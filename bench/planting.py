"""Makes copies of apps with faults at chosen places, and the lists that `run` needs for them."""

import hashlib
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import checkout
from bench.corpus import App, read_rows
from bench.errors import BadInputError

EXCEPTION = "java.lang.IllegalStateException"


@dataclass(frozen=True)
class Edit:
    class_name: str
    change: Callable[[str], str]  # of its smali


@dataclass(frozen=True)
class Site:
    """The first place at which a method loads a string."""

    class_name: str
    method: str  # with its descriptor
    string: str  # its start, as smali spells it

    def frame(self) -> str:
        return f"{self.class_name}.{self.method.partition('(')[0]}()"

    def edit(self) -> Edit:
        return Edit(self.class_name, partial(with_crash, site=self))


def read_sites(path: Path) -> dict[str, list[Site]]:
    """By app."""
    sites: dict[str, list[Site]] = {}
    for row in read_rows(path, ("app", "class", "method", "string")):
        sites.setdefault(row["app"], []).append(Site(row["class"], row["method"], row["string"]))
    return sites


def descriptor_of(class_name: str) -> str:
    return f"L{class_name.replace('.', '/')};"


def with_crash(smali: str, site: Site) -> str:
    """The register that the string would go to holds the exception."""
    method = re.search(rf"^\.method .*?{re.escape(' ' + site.method)}$", smali, re.MULTILINE)
    load = re.compile(rf'^ *const-string(?:/jumbo)? (\w+), "{re.escape(site.string)}', re.MULTILINE)
    found = method and load.search(smali, method.end(), smali.index(".end method", method.end()))
    if not found:
        raise BadInputError(f"{site.class_name} has no {site.method} that loads {site.string!r}")
    register, exception = found[1], descriptor_of(EXCEPTION)
    crash = (
        f"    new-instance {register}, {exception}\n"
        f"    invoke-direct/range {{{register} .. {register}}}, {exception}-><init>()V\n"
        f"    throw {register}\n"
    )
    return smali[: found.start()] + crash + smali[found.start() :]


def dex_number(name: str) -> int | None:
    match = re.fullmatch(r"classes(\d*)\.dex", name)
    return int(match[1] or 1) if match else None


def edited_classes(apk: zipfile.ZipFile, edits: Sequence[Edit]) -> bytes:
    """A dex file of only the classes that change."""
    wanted = ",".join(descriptor_of(edit.class_name) for edit in edits)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for entry in filter(dex_number, apk.namelist()):
            dex = apk.extract(entry, folder)
            checkout.output_of("baksmali", "d", "--classes", wanted, "-o", folder / "smali", dex)
        for edit in edits:
            file = folder / "smali" / f"{edit.class_name.replace('.', '/')}.smali"
            if not file.exists():
                raise BadInputError(f"{apk.filename} has no class {edit.class_name}")
            file.write_text(edit.change(file.read_text(encoding="utf-8")), encoding="utf-8")
        checkout.output_of("smali", "a", "--api", "28", "-o", folder / "new.dex", folder / "smali")
        return (folder / "new.dex").read_bytes()


def plant(source: Path, edits: Sequence[Edit], target: Path) -> None:
    with zipfile.ZipFile(source) as apk:
        write_with_classes(source, edited_classes(apk, edits), target)


def write_with_classes(source: Path, dex: bytes, target: Path) -> None:
    """The classes of `dex` come first, and so hide the originals."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        new.writestr(zipfile.ZipInfo("classes.dex"), dex)
        for entry in old.infolist():
            number = dex_number(entry.filename)
            copy = zipfile.ZipInfo(f"classes{number + 1}.dex" if number else entry.filename)
            new.writestr(copy, old.read(entry), entry.compress_type)


def plant_all(apps: Sequence[App], apks: Path, edits: dict[str, list[Edit]], out: Path) -> None:
    if not shutil.which("smali"):
        raise BadInputError("smali is not installed; ./check installs it")
    if out.exists() and any(out.iterdir()):
        raise BadInputError(f"{out} holds other files; choose another --out")
    out.mkdir(parents=True, exist_ok=True)
    listed = ["id\tsuites\tsha256\tpackage"]
    for app in apps:
        plant(app.apk(apks), edits[app.id], app.apk(out))
        digest = hashlib.sha256(app.apk(out).read_bytes()).hexdigest()
        listed.append(f"{app.id}\t\t{digest}\t{app.package}")
    (out / "apps.tsv").write_text("\n".join(listed) + "\n", encoding="utf-8")


def write_known_bugs(sites: dict[str, list[Site]], out: Path) -> None:
    bugs = ["id\tkind\tscored\texception\ttop_app_frame\tevidence"] + [
        f"{app}\tcrash\tyes\t{EXCEPTION}\t{site.frame()}\tplanted"
        for app, own in sites.items()
        for site in own
    ]
    (out / "known-bugs.tsv").write_text("\n".join(bugs) + "\n", encoding="utf-8")
