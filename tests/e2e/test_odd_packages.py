"""What packers do to an APK and Android accepts, and archives that are past the limits."""

import resource
import struct
import subprocess
import zipfile
from pathlib import Path

from harness import PROGRAM, EndToEndTest
from support.archives import files_of, write_zip

START_ELEMENT = 0x102
# Places in an entry of a zip's directory.
FLAGS, METHOD, PACKED_SIZE, SIZE, NAME = 8, 10, 20, 24, 46


def with_loose_attributes(xml: bytes) -> bytes:
    """Puts idle bytes in each element's header, and before and after each attribute."""
    filler, chunks, at = b"\xff" * 4, b"", 8
    while at < len(xml):
        kind, _, size = struct.unpack_from("<HHI", xml, at)
        chunk, at = xml[at : at + size], at + size
        if kind == START_ELEMENT:
            attributes = b"".join(chunk[each : each + 20] + filler for each in range(36, size, 20))
            body = chunk[16:24] + struct.pack("<HH", 24, 24) + chunk[28:36] + filler + attributes
            chunk = struct.pack("<HHI", kind, 20, 20 + len(body)) + chunk[8:16] + filler + body
        chunks += chunk
    return xml[:4] + struct.pack("<I", 8 + len(chunks)) + chunks


def set_field(archive: Path, name: str, place: int, value: int) -> None:
    content = bytearray(archive.read_bytes())
    entry = content.rindex(name.encode()) - NAME
    struct.pack_into("<H" if place <= METHOD else "<I", content, entry + place, value)
    archive.write_bytes(content)


class OddPackagesTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        self.apk = self.build_app("dialog")
        self.files = files_of(self.apk)

    def test_an_app_that_is_packed_to_stop_tools_is_tested(self) -> None:
        manifest = "AndroidManifest.xml"
        changes = {manifest: with_loose_attributes(self.files[manifest]), "assets/junk": b"junk"}
        apk = write_zip(self.folder / "odd.apk", self.files | changes)
        set_field(apk, "classes.dex", FLAGS, 1)
        set_field(apk, manifest, METHOD, 0x4242)
        set_field(apk, manifest, PACKED_SIZE, 7)
        set_field(apk, "assets/junk", METHOD, 99)
        set_field(apk, "assets/junk", SIZE, 3)
        self.assert_confirmed(self.explore(apk, events=40, status=1), ["planted: dialog"])

    def test_a_name_in_an_archive_never_leads_out_of_its_folder(self) -> None:
        names = [f"{self.folder}/absolute.apk", "../../../../up.apk", "a/../../../../../up.apk"]
        archive = write_zip(self.folder / "set.apks", dict.fromkeys(names, self.apk.read_bytes()))
        before = set(self.folder.rglob("*"))
        self.capuchin("inspect", archive, status=0)
        written = {path for path in set(self.folder.rglob("*")) - before if path.suffix == ".apk"}
        (kept,) = written
        self.assertEqual(kept.parents[2], self.folder / "cache")

    def claiming(self, name: str, sizes: dict[str, int]) -> Path:
        archive = write_zip(self.folder / name, self.files | dict.fromkeys(sizes, b"x"))
        for entry, size in sizes.items():
            set_field(archive, entry, SIZE, size)
        return archive

    def bombs(self) -> list[Path]:
        huge = self.folder / "huge.apk"
        with huge.open("wb") as file:
            file.write(b"PK")
            file.truncate(9 << 30)
        many = self.folder / "many.apk"
        zip64_end = b"PK\6\6" + struct.pack("<Q12xQQQQ", 44, 10**6 + 1, 10**6 + 1, 0, 0)
        many.write_bytes(zip64_end + b"PK\6\7" + bytes(16) + b"PK\5\6" + bytes(18))
        zeros = self.folder / "zeros.apk"
        with zipfile.ZipFile(zeros, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("AndroidManifest.xml", self.files["AndroidManifest.xml"])
            with archive.open("classes.dex", "w") as entry:
                for _ in range(513):
                    entry.write(bytes(1 << 20))
        return [
            huge,
            many,
            zeros,
            self.claiming("assets.apk", {"assets/one": 3 << 30, "assets/two": 3 << 30}),
            self.claiming("manifest.apk", {"AndroidManifest.xml": 9 << 20}),
            self.claiming("resources.apk", {"resources.arsc": 257 << 20}),
            write_zip(self.folder / "parts.apks", {f"{each}.apk": b"" for each in range(2001)}),
        ]

    def test_what_is_past_a_limit_is_refused_with_little_memory_and_work(self) -> None:
        def set_caps() -> None:
            resource.setrlimit(resource.RLIMIT_DATA, (256 << 20, 256 << 20))
            resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

        for bomb in self.bombs():
            with self.subTest(bomb.name):
                command: list[str | Path] = [PROGRAM, "test", bomb, "--out", self.out]
                ended = subprocess.run(
                    command, env=self.env, preexec_fn=set_caps, capture_output=True, text=True
                )
                self.assertEqual(ended.returncode, 2, ended.stderr)
                self.assertRegex(ended.stderr, rf"^capuchin: .*{bomb.name}: .*limit.*\n$")
