"""Calls all of the public SDK that asks the system, and compares its nulls and exceptions."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from harness import ROOT, EndToEndTest
from support import public_sdk

LEVELS = range(35, 38)
FEWEST_CALLS = 2400
CONFIG = """
[phone]
grant = ["all"]
[[file]]
from = "sdk.txt"
to = "files/sdk.txt"
"""

# A method as Class.name, and how it ended.
Row = tuple[str, str]


def reviewed(level: int) -> Iterator[Row]:
    for line in (ROOT / "tests/apps/sweep/outcomes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            words = line.split()
            levels = words.pop(0).split(",") if line[0].isdigit() else [str(level)]
            owner, outcome, *methods = words
            if str(level) in levels:
                yield from ((f"{owner}.{method}", outcome) for method in methods)


def covers(pattern: Row, row: Row) -> bool:
    return pattern[1] == row[1] and fnmatchcase(row[0], pattern[0])


class SweepTest(EndToEndTest):
    def test_only_reviewed_calls_give_a_null_or_an_exception(self) -> None:
        for level in LEVELS:
            with self.subTest(level):
                self.sweep(level)

    def sweep(self, level: int) -> None:
        (self.folder / "sdk.txt").write_text("\n".join(public_sdk.members(level)))
        (self.folder / "sweep.toml").write_text(CONFIG)
        options = ("--config", "sweep.toml", "--strategy", "systematic", "--phone", f"api{level}")
        self.explore(self.build_app("sweep"), *options, events=1, status=0)

        log = (self.out / "logs/worker-1.log").read_text(errors="replace")
        first, end, _ = log.partition("swept\tsweep\tdone")
        self.assertTrue(end, first[-2000:])
        lines = [line.split("\t", 3) for line in first.splitlines() if line.startswith("swept\t")]
        calls = [line for line in lines if line[2] != "skipped"]
        self.assertGreater(len(calls), FEWEST_CALLS)

        odd = {(name, outcome): details for _, name, outcome, details in calls if outcome != "ok"}
        table = list(reviewed(level))
        new = [(*row, odd[row]) for row in odd if not any(covers(known, row) for known in table)]
        gone = [known for known in table if not any(covers(known, row) for row in odd)]
        self.assertEqual(
            {"not in the table": new, "gone": gone}, {"not in the table": [], "gone": []}
        )
