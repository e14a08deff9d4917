"""Makes a folder that the Android Gradle plugin takes for the SDK: android_sdk.py SDK JAR JDK

JAR is Robolectric's android-all, which lacks java.*, so those classes come from the jmods of JDK.
The plugin brings its own aapt2, D8, R8 and signer, and only looks that the other tools exist.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

API_LEVEL = 35
BUILD_TOOLS = "34.0.0"

ANDROID = (
    "AndroidManifest.xml",
    "android/",
    "com/android/internal/",
    "dalvik/",
    "javax/microedition/",
    "libcore/",
    "org/apache/http/",
    "org/json/",
    "org/xmlpull/",
    "res/",
    "resources.arsc",
)
JDK_MODULES = ("base", "logging", "prefs", "sql", "xml")
JDK_PACKAGES = ("java/", "javax/", "org/w3c/", "org/xml/")
TOOLS = """aapt aapt2 aarch64-linux-android-ld aidl arm-linux-androideabi-ld bcc_compat dexdump
    i686-linux-android-ld lld llvm-rs-cc mipsel-linux-android-ld split-select
    x86_64-linux-android-ld zipalign"""

Entry = tuple[str, bytes]


def read(archive: Path, prefixes: tuple[str, ...], folder: str = "") -> Iterator[Entry]:
    with ZipFile(archive) as source:
        for path in source.namelist():
            name = path.removeprefix(folder)
            if name.startswith(prefixes) and not name.endswith("/"):
                yield name, source.read(path)


def write(jar: Path, *parts: Iterator[Entry] | list[Entry]) -> None:
    with ZipFile(jar, "w") as target:
        for part in parts:
            for name, content in part:
                target.writestr(name, content)


def make_platform(folder: Path, android_all: Path, core: list[Entry]) -> None:
    folder.mkdir(parents=True)
    write(folder / "android.jar", read(android_all, ANDROID), core)
    write(folder / "core-for-system-modules.jar", core)
    (folder / "source.properties").write_text(
        f"AndroidVersion.ApiLevel={API_LEVEL}\nPkg.Revision=1\n"
    )
    (folder / "build.prop").write_text(f"ro.build.version.sdk={API_LEVEL}\n")
    (folder / "framework.aidl").touch()


def make_build_tools(folder: Path, core: list[Entry]) -> None:
    folder.mkdir(parents=True)
    lambdas = [entry for entry in core if entry[0].endswith("/LambdaMetafactory.class")]
    write(folder / "core-lambda-stubs.jar", lambdas)
    (folder / "source.properties").write_text(f"Pkg.Revision={BUILD_TOOLS}\n")
    for tool in TOOLS.split():
        (folder / tool).touch()


def main(sdk: Path, android_all: Path, jdk: Path) -> None:
    core = [
        entry
        for module in JDK_MODULES
        for entry in read(jdk / f"jmods/java.{module}.jmod", JDK_PACKAGES, "classes/")
    ]
    make_platform(sdk / f"platforms/android-{API_LEVEL}", android_all, core)
    make_build_tools(sdk / f"build-tools/{BUILD_TOOLS}", core)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
