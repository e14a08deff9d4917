import os
import zipfile
from pathlib import Path

from harness import Argument, EndToEndTest


class BadInputTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.apk = self.build_app("dialog")

    def file(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def altered(self, name: str, changes: dict[str, bytes | None]) -> Path:
        with zipfile.ZipFile(self.apk) as old, zipfile.ZipFile(self.folder / name, "w") as new:
            for entry in old.namelist():
                if (content := changes.get(entry, old.read(entry))) is not None:
                    new.writestr(entry, content)
        return self.folder / name

    def bad_apps(self) -> list[Path]:
        whole = self.apk.read_bytes()
        with zipfile.ZipFile(self.apk) as apk:
            dex = apk.read("classes.dex")
        os.mkfifo(self.folder / "pipe.apk")
        (self.folder / "folder.apk").mkdir()
        return [
            self.folder / "missing.apk",
            self.folder / "pipe.apk",
            self.folder / "folder.apk",
            self.file("empty.apk", b""),
            self.file("text.apk", b"Not an app.\n" * 100),
            self.file("truncated.apk", whole[: len(whole) // 2]),
            self.altered("no-manifest.apk", {"AndroidManifest.xml": None}),
            self.altered("bad-manifest.apk", {"AndroidManifest.xml": b"<manifest/>"}),
            self.altered("no-code.apk", {"classes.dex": None, "classes2.dex": None}),
            self.altered("bad-code.apk", {"classes.dex": dex[: len(dex) // 2]}),
        ]

    def assert_refused(self, *arguments: Argument, naming: str) -> None:
        with self.subTest(arguments=arguments):
            outcome = self.capuchin(*arguments, status=2)
            self.assertEqual(outcome.stdout, "")
            self.assertEqual(len(outcome.stderr.splitlines()), 1, outcome)
            self.assertIn(naming, outcome.stderr)

    def test_bad_app_gets_one_line_that_names_it(self) -> None:
        for app in self.bad_apps():
            self.assert_refused("test", app, "--out", self.out, naming=app.name)
            self.assert_refused("inspect", app, naming=app.name)

    def test_bad_app_leaves_an_earlier_report_alone(self) -> None:
        self.out.mkdir()
        (self.out / "report.json").write_text('{"format": 1}')
        self.assert_refused("test", "missing.apk", "--out", self.out, naming="missing.apk")
        self.assertEqual(self.report(), {"format": 1})

    def test_bad_finding_gets_one_line_that_names_it(self) -> None:
        for finding in (
            self.folder / "missing.json",
            self.file("empty.json", b""),
            self.file("binary.json", bytes(range(256))),
            self.file("other.json", b'{"format": 1, "steps": 7}'),
        ):
            self.assert_refused("replay", self.apk, finding, naming=finding.name)

    def test_bad_configuration_gets_one_line_that_names_its_line(self) -> None:
        for name, text in (
            ("dots.toml", "\n" + "a." * 200_000 + "a = 1"),
            ("aliases.yaml", f"- &a {'a' * 50_000}\n- [{'*a,' * 15_000}]"),
            ("comma.json", '[{"eventType":\n"GO_HOME",}]'),
        ):
            config = self.file(name, text.encode())
            self.assert_refused("test", self.apk, "--config", config, naming=f"{name}:2: ")

    def test_bad_option_gets_one_line_that_names_it(self) -> None:
        for option, value in (
            ("--time", "soon"),
            ("--events", "-1"),
            ("--jobs", "0"),
            ("--strategy", "guess"),
            ("--moves", "taps,"),
            ("--without", "luck"),
            ("--bound", "seeds"),
            ("--bound", "luck=3"),
            ("--fail-on", "sometimes"),
            ("--colour", "red"),
        ):
            self.assert_refused("test", self.apk, option, value, naming=option)
        self.assert_refused("test", self.apk, "--out", self.file("taken", b""), naming="taken")

    def test_file_name_stays_text(self) -> None:
        self.assert_refused("test", "a\033[2J\nb.apk", naming="[2J\\nb.apk")
        self.assert_refused("test", "##vso[a].apk", naming="#\\u0023vso[a].apk")
