"""The forms in which a team has its app."""

import json
import subprocess
from pathlib import Path

from harness import ROOT, EndToEndTest
from support.archives import Files, files_of, split_app, write_zip


class AppFilesTest(EndToEndTest):
    def module_of(self, apk: Path, name: str) -> Files:
        proto = self.folder / "proto.zip"
        subprocess.run(
            ["aapt2", "convert", "--output-format", "proto", "-o", proto, apk], check=True
        )
        folders = {".xml": "manifest/", ".dex": "dex/"}
        return {
            f"{name}/{'' if '/' in path else folders.get(Path(path).suffix, '')}{path}": content
            for path, content in files_of(proto).items()
        }

    def assert_finds_the_bug(self, app: Path, *options: str | Path) -> None:
        self.assert_confirmed(self.explore(app, *options, events=40, status=1), ["planted: dialog"])

    def test_a_base_with_its_splits_and_an_archive_of_them(self) -> None:
        base, feature = split_app(self.build_app("dialog"))
        self.assert_finds_the_bug(base, "--split", feature)
        parts = {
            "splits/base-master.apk": base.read_bytes(),
            "splits/extra.apk": feature.read_bytes(),
        }
        self.assert_finds_the_bug(write_zip(self.folder / "my app.apks", parts))

        parts = {
            "base.apk": base.read_bytes(),
            "extra.apk": feature.read_bytes(),
            "info.json": b"{}",
        }
        archives = [write_zip(self.folder / f"app.{kind}", parts) for kind in ("xapk", "apkm")]
        for app in [*archives, base.parent]:
            told = json.loads(self.capuchin("inspect", app, "--json", status=0).stdout)
            self.assertIn("extra/classes.dex", str(told))

    def test_a_bundle_with_macros_and_a_feature_module(self) -> None:
        base, feature = split_app(self.build_app("dialog"))
        files = (
            {"BundleConfig.pb": b""}
            | self.module_of(base, "base")
            | self.module_of(feature, "extra")
        )
        # The app's package once more, by its id and name, with a type named "macro".
        package = b"\x0a\x02\x08\x7f\x12\x0efixture.dialog\x1a\x07\x12\x05macro"
        files["base/resources.pb"] += bytes([0x12, len(package)]) + package
        self.assert_finds_the_bug(write_zip(base.parent / "app.aab", files))

    def test_an_obfuscated_stack_is_retraced_by_a_given_mapping_or_the_bundles_own(self) -> None:
        apk, mapping = self.build_app("obfuscated"), self.folder / "obfuscated-mapping.txt"
        plain = self.explore(apk, events=30, status=1)["findings"][0]
        self.assertNotIn("Ledger", str(plain["frames"]))

        source = (ROOT / "tests/apps/obfuscated/src/Ledger.java").read_text().split("\n")
        expected = [
            f"fixture.obfuscated.Ledger.{method}(Ledger.java:{source.index(line) + 1})"
            for method, line in [
                ("share", "    return amount / parts;"),
                ("average", "    return share(sum, count);"),
            ]
        ]
        self.assertNotIn(".share(", str(plain["frames"]))
        report = self.explore(apk, "--mapping", mapping, events=30, status=1)
        self.assertEqual(report["findings"][0]["frames"][:2], expected)
        self.assertIn("Ledger.share", (self.out / "coverage.lcov").read_text())

        own = "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"
        files = {"BundleConfig.pb": b"", own: mapping.read_bytes()} | self.module_of(apk, "base")
        bundled = self.explore(write_zip(self.folder / "app.aab", files), events=30, status=1)
        self.assertEqual(bundled["findings"][0]["id"], report["findings"][0]["id"])
