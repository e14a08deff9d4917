"""The command line of `capuchin cluster`."""

import argparse
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

from cluster.apps import BadInput, find_apps, parcel_of
from cluster.node import BAD_INPUT, NO_VERDICT

BUGS_FOUND = 1
DEFAULT_TIME = "2m"
EXAMPLES = """examples:
  capuchin cluster app.apk --rounds 5 --time 2m
  capuchin cluster apps/ --address 10.0.0.1:6379
  capuchin cluster app.apk --send capuchin.toml -- --config capuchin.toml

Options after -- go to each `capuchin test`."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see capuchin cluster --help)")


def count(text: str) -> int:
    if not 1 <= int(text) <= 100_000:
        raise ValueError(text)
    return int(text)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="capuchin cluster",
        description="Tests an app, or each app in a folder, on a Ray cluster.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("app", type=Path, metavar="APP", help="an app, or a folder of apps")
    add("--address", default="auto", help="of Ray's head; `local` starts a cluster for this run")
    add("--rounds", type=count, default=3, metavar="N", help="default 3")
    add("--tasks", type=count, metavar="N", help="for each app and round; default: all that fit")
    add("--time", help=f"for each task; default {DEFAULT_TIME}")
    add("--events", metavar="N", help="for each task")
    add("--out", type=Path, default=Path("capuchin-out"), metavar="DIR")
    add("--resume", action="store_true", help="add the rounds to those that are saved in --out")
    add("--send", type=Path, action="append", default=[], metavar="PATH", help="copy it to nodes")
    add("--program", metavar="PATH", help="Capuchin on the nodes; default: where it is here")
    add("--fail-on", metavar="LEVEL", help="as for `test`")
    add("--min-coverage", metavar="PERCENT", help="as for `test`")
    add("--sources", action="append", default=[], metavar="DIR", help="as for `test`")
    end = arguments.index("--") if "--" in arguments else len(arguments)
    return parser.parse_args(arguments[:end], argparse.Namespace(rest=arguments[end + 1 :]))


def options_of(given: dict[str, object]) -> list[str]:
    return [f"{name}={value}" for name, value in given.items() if value is not None]


def check_merge_options(program: str, options: list[str]) -> None:
    """Before the first round rather than after it. The engine reads options before files."""
    tried = subprocess.run([program, "merge", os.devnull, *options], capture_output=True, text=True)
    complaint = tried.stderr.strip().rpartition("\n")[2].removeprefix("capuchin: ")
    if os.devnull not in complaint:
        raise BadInput(complaint)


def run(options: argparse.Namespace) -> int:
    apps = find_apps(options.app, options.out)
    sent = parcel_of(options.send)
    program = os.environ["CAPUCHIN_LAUNCHER"]
    time = DEFAULT_TIME if options.time is None and not options.events else options.time
    merge_options = options_of(
        {"--fail-on": options.fail_on, "--min-coverage": options.min_coverage}
    )
    merge_options += [f"--sources={folder}" for folder in options.sources]
    check_merge_options(program, merge_options)

    # Only here, so that help and refusals need no Ray.
    from cluster import rounds

    try:
        room = rounds.connect(options.address)
    except rounds.NoCluster as error:
        print(f"capuchin: cannot use Ray at {options.address}: {error}", file=sys.stderr)
        return NO_VERDICT
    settings = rounds.Settings(
        rounds=options.rounds,
        tasks=options.tasks or max(room // len(apps), 1),
        resume=options.resume,
        own_program=program,
        nodes_program=options.program or program,
        test_options=options_of({"--time": time, "--events": options.events}) + options.rest,
        merge_options=merge_options,
        sent=sent,
    )
    # Each round is saved whole, and Ray ends the tasks of a driver that is gone.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    statuses = set()
    with ThreadPoolExecutor(min(len(apps), 2 * room)) as pool:
        verdicts = pool.map(lambda app: rounds.test_app(app, settings), apps)
        for app, verdict in zip(apps, verdicts, strict=True):
            if len(apps) > 1:
                print(f"\n== {str(app.path)!r}")
            print(verdict.summary, end="", flush=True)
            print(verdict.complaint, end="", file=sys.stderr)
            statuses.add(verdict.status)
    if BUGS_FOUND in statuses:
        return BUGS_FOUND
    return BAD_INPUT if BAD_INPUT in statuses else NO_VERDICT if statuses != {0} else 0


def main() -> int:
    try:
        return run(parse(sys.argv[1:]))
    except BadInput as error:
        text = "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(error))
        print(f"capuchin: {text}", file=sys.stderr)
        return BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
