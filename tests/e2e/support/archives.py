"""Takes apps apart, and puts them together."""

import subprocess
import zipfile
from pathlib import Path

FRAMEWORK = "/usr/share/android-framework-res/framework-res.apk"
FEATURE = """<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="fixture.dialog" split="extra" android:versionCode="1" android:isFeatureSplit="true">
  <uses-sdk android:minSdkVersion="26" /><application />
</manifest>"""

Files = dict[str, bytes]


def files_of(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def write_zip(path: Path, files: Files) -> Path:
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def split_app(dialog: Path) -> tuple[Path, Path]:
    """The app `dialog` in two parts. The planted bug needs the feature's code."""
    base = files_of(dialog)
    manifest, linked = dialog.parent / "feature.xml", dialog.parent / "linked.apk"
    manifest.write_text(FEATURE)
    subprocess.run(
        ["aapt2", "link", "-I", FRAMEWORK, "--manifest", manifest, "-o", linked], check=True
    )
    feature = files_of(linked) | {"classes.dex": base.pop("classes2.dex")}
    folder = dialog.parent / "größe 大"
    return write_zip(folder / "base.apk", base), write_zip(folder / "an extra.apk", feature)
