import shutil
from pathlib import Path

from checkout import ROOT, CheckoutTest

# For each task such as :APP:assembleDebug, writes an APK that holds the app's source and the type.
GRADLE = """
for task; do
  [[ ${task,,} =~ :(.*):assemble(.*) ]] || continue
  app=${BASH_REMATCH[1]} type=${BASH_REMATCH[2]}
  outputs=$CAPUCHIN_CACHE/gradle/build/$app/outputs
  mkdir -p "$outputs"/{apk,mapping}/"$type"
  echo "$(<"$app/source") $type" >"$outputs/apk/$type/$app-$type.apk"
  touch "$outputs/mapping/$type/mapping.txt"
done
"""
SHARED = ("build.gradle", "gradle/versions", "gradle.properties", "r8.pro", "support/Bug.kt")


class GradleAppsTest(CheckoutTest):
    """When scripts/libraries runs Gradle, and what it keeps."""

    def setUp(self) -> None:
        super().setUp()
        self.allow("xargs")
        shutil.copytree(ROOT / "deps/conda", self.root / "deps/conda")
        for file in SHARED:
            self.write(f"tests/libraries/{file}", "")
        for app in ("one", "two"):
            self.write(f"tests/libraries/{app}/test.toml", "")
            self.write(f"tests/libraries/{app}/source", app)
        self.stand_in(self.root / "scripts/packages")
        self.stand_in(self.root / "scripts/gradle", GRADLE)
        self.stand_in("aapt", 'echo "$3" >>"$2"')

    def built(self) -> list[list[str]]:
        """The apps of each run of Gradle."""
        return [sorted(call.split(":")[1::2]) for call in self.calls("gradle")]

    def test_makes_all_builds_in_one_run_and_adds_twins(self) -> None:
        *_, last = map(Path, self.call("scripts/libraries")[0].splitlines())
        self.assertEqual(self.built(), [["one", "one", "two", "two"]])
        self.assertEqual(
            {file.name: file.read_text() for file in last.iterdir()},
            {"app.apk": "two release\n", "twin.apk": "two release\ntwin\n", "mapping.txt": ""},
        )

    def test_builds_again_only_what_a_change_reaches(self) -> None:
        for changed in ("one/test.toml", "one/test.toml", "one/source", "support/Bug.kt"):
            self.write(f"tests/libraries/{changed}", f"after {len(self.built())} builds")
            self.call("scripts/libraries", "one-debug", "two-debug")
        self.assertEqual(self.built(), [["one", "two"], ["one"], ["one", "two"]])

    def test_a_failed_build_is_not_kept(self) -> None:
        self.stand_in(self.root / "scripts/gradle", GRADLE + "exit 1")
        for _ in range(2):
            _, complaint = self.call("scripts/libraries", "one-r8", status=3)
            self.assertIn("could not build one-r8", complaint)

    def test_refuses_an_unknown_build(self) -> None:
        for build in ("one", "three-debug"):
            self.assertIn("there is no build", self.call("scripts/libraries", build, status=3)[1])
