"""The command line."""

import argparse
import asyncio
import itertools
import re
import shutil
import sys
from pathlib import Path

from bench import (
    cases,
    checkout,
    corpus,
    faults,
    logic_faults,
    planting,
    reruns,
    scoreboard,
    tables,
    verdicts,
)
from bench.compare import compare
from bench.errors import BadInputError
from bench.folder import ResultFolder, Settings
from bench.performance import replays, speed, translation
from bench.results import Result
from bench.runner import Runner
from bench.scores import ScoreFile, score_of

EXIT_DONE = 0
EXIT_WORSE = 1
EXIT_BAD_INPUT = 2
EXIT_STOPPED = 130

DATA = Path(__file__).with_name("data")
DEFAULT_TIME = "60s"
# For building, start-up and triage.
ALLOWANCE_SECONDS = 900


def seconds(text: str) -> float:
    match = re.fullmatch(r"(\d+(?:\.\d+)?)([smh])", text)
    if not match or float(match[1]) == 0:
        raise BadInputError(f"{text!r} is not a time such as 90s, 5m or 1h")
    return float(match[1]) * {"s": 1, "m": 60, "h": 3600}[match[2]]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def names(text: str) -> list[str]:
    return text.split(",")


def add_choice_of_apps(command: argparse.ArgumentParser) -> None:
    command.add_argument("list", type=Path, help="the corpus list, apps.tsv")
    command.add_argument("apks", type=Path, help="the folder that holds ID.apk for each app")
    command.add_argument("--suite", type=names, default=[], help="only these suites: a,b")
    command.add_argument("--apps", type=names, default=[], help="only these apps (and --suite)")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m bench", description="Measures Capuchin on a corpus of apps."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    run = commands.add_parser("run", help="test the apps, or go on with a run that was stopped")
    add_choice_of_apps(run)
    run.add_argument("--out", type=Path, required=True, help="the folder of results")
    run.add_argument("--known-bugs", type=Path, help="the list of known bugs, known-bugs.tsv")
    budget = run.add_mutually_exclusive_group()
    budget.add_argument("--time", help=f"to explore each app (default: {DEFAULT_TIME})")
    budget.add_argument("--events", type=positive, help="for each app, instead of a time")
    run.add_argument("--seed", type=int, default=1, help="(default: 1)")
    run.add_argument("--strategy", help="passed on to the program")
    run.add_argument("--actions", help="passed on to the program")
    run.add_argument("--without", help="passed on to the program")
    run.add_argument("--parallel", type=positive, default=1, help="apps at once (default: 1)")
    run.add_argument("--timeout", help="for each command (default: --time and 15m more)")
    run.add_argument("--program", default=str(Path(__file__).parents[1] / "capuchin"))

    board = commands.add_parser("scoreboard", help="make the headline figures, or go on with them")
    board.add_argument("list", type=Path, help="the corpus list, apps.tsv")
    board.add_argument("apks", type=Path, help="the folder that holds ID.apk for each app")
    board.add_argument("known_bugs", type=Path, help="the list of known bugs, known-bugs.tsv")
    board.add_argument("--out", type=Path, required=True, help="for a folder for each trial")
    board.add_argument("--only", type=names, help="run only these trials: a,b")
    board.add_argument("--scores", type=Path, default=DATA / "scores.jsonl")
    board.add_argument("--page", type=Path, default=checkout.ROOT / "docs/figures.md")
    board.add_argument("--labels", type=Path, default=DATA / "findings.tsv")
    board.add_argument("--program", default=str(Path(__file__).parents[1] / "capuchin"))

    show = commands.add_parser("show", help="print the table of a folder, even while it fills")
    show.add_argument("folder", type=Path)
    show.add_argument("--findings", action="store_true", help="list the findings instead")

    comparison = commands.add_parser("compare", help="fail if a launch or a known crash was lost")
    comparison.add_argument("earlier", type=Path)
    comparison.add_argument("later", type=Path)

    blame = commands.add_parser("faults", help="count the findings that are the runtime's fault")
    blame.add_argument("folder", type=Path)
    blame.add_argument("--labels", type=Path, default=DATA / "findings.tsv")

    judged = commands.add_parser("verdicts", help="sum up triage, and replay confirmed findings")
    judged.add_argument("apks", type=Path, help="the folder that holds ID.apk for each app")
    judged.add_argument("folders", type=Path, nargs="+")
    judged.add_argument("--replay", type=positive, help="so many findings, ten times each")
    judged.add_argument("--parallel", type=positive, default=1, help="replays at once (default: 1)")

    repeated = commands.add_parser("reruns", help="test the apps of a run against that run")
    repeated.add_argument("apks", type=Path, help="the folder that holds ID.apk for each app")
    repeated.add_argument("folder", type=Path)
    repeated.add_argument("--count", type=positive, default=20, help="in all (default: 20)")
    repeated.add_argument("--time", default=DEFAULT_TIME, help="for each (default: 60s)")
    repeated.add_argument("--parallel", type=positive, default=1, help="at once (default: 1)")

    for name, table, kind in (
        ("plant", "planted.tsv", "crashes"),
        ("plant-logic", "planted-logic.tsv", "faults that do not crash"),
    ):
        plant = commands.add_parser(name, help=f"make copies of apps with {kind}")
        plant.add_argument("list", type=Path, help="the corpus list, apps.tsv")
        plant.add_argument("apks", type=Path, help="the folder that holds ID.apk for each app")
        plant.add_argument("--sites", type=Path, default=DATA / table)
        plant.add_argument("--out", type=Path, required=True, help="for the APKs and their lists")

    counting = commands.add_parser("cases", help="count the lines that `links` makes an app print")
    counting.add_argument("apk", type=Path)
    counting.add_argument("package", help="whose calls of println are the cases")
    counting.add_argument("--events", type=positive, default=3000, help="default: 3000")
    counting.add_argument("--program", type=Path, default=checkout.ROOT / "capuchin")

    again = commands.add_parser("replays", help="see whether sequences show the same screens again")
    add_choice_of_apps(again)
    again.add_argument("--stock", action="store_true", help="the release beside its stock runtime")
    again.add_argument("--count", type=positive, default=10, help="for each app (default: 10)")
    again.add_argument("--parallel", type=positive, default=1, help="apps at once (default: 1)")

    timing = commands.add_parser("speed", help="time the program beside a baseline")
    timing.add_argument("what", choices=["events", "reset", "start", "triage", "endurance"])
    add_choice_of_apps(timing)
    timing.add_argument("--time", default=DEFAULT_TIME, help="for each run (default: 60s)")

    translating = commands.add_parser("translation", help="time the translator beside dex2jar")
    translating.add_argument("apk", type=Path)
    return parser.parse_args()


def find_program(name: str) -> str:
    program = shutil.which(name)
    if program is None:
        raise BadInputError(f"{name} is not a program")
    return str(Path(program).absolute())


def choose_settings(arguments: argparse.Namespace) -> Settings:
    time = None if arguments.events else arguments.time or DEFAULT_TIME
    usual_timeout = (seconds(time) if time else 0) + ALLOWANCE_SECONDS
    return Settings(
        program=find_program(arguments.program),
        time=time,
        events=arguments.events,
        seed=arguments.seed,
        strategy=arguments.strategy,
        actions=arguments.actions,
        without=arguments.without,
        parallel=arguments.parallel,
        timeout=seconds(arguments.timeout) if arguments.timeout else usual_timeout,
    )


def chosen_apps(arguments: argparse.Namespace, known_bugs: Path | None) -> list[corpus.App]:
    listed = corpus.read_apps(arguments.list, known_bugs)
    apps = corpus.select(listed, arguments.suite, arguments.apps)
    for app in apps:
        corpus.check_apk(app, arguments.apks)
    return apps


def chosen_apks(arguments: argparse.Namespace) -> list[Path]:
    return [app.apk(arguments.apks) for app in chosen_apps(arguments, None)]


def replays_command(arguments: argparse.Namespace) -> int:
    apks = chosen_apks(arguments)
    results = replays.measure(apks, arguments.stock, arguments.count, arguments.parallel)
    print(replays.summary(results))
    return EXIT_DONE


def speed_command(arguments: argparse.Namespace) -> int:
    apks = chosen_apks(arguments)
    seconds(arguments.time)  # refuses a bad one before anything is built
    timed = {"events": speed.events, "endurance": speed.endurance}
    counted = {"reset": speed.reset, "start": speed.start, "triage": speed.triage}
    what = arguments.what
    print(timed[what](apks, arguments.time) if what in timed else counted[what](apks))
    return EXIT_DONE


def translation_command(arguments: argparse.Namespace) -> int:
    print(translation.compare(arguments.apk))
    return EXIT_DONE


def run_apps(settings: Settings, apps: list[corpus.App], apks: Path, folder: ResultFolder) -> bool:
    """Says whether it finished."""
    with folder.claim(settings):
        remaining = folder.remaining(apps)
        print(f"{len(remaining)} of {len(apps)} apps to run", file=sys.stderr)
        numbers = itertools.count(len(apps) - len(remaining) + 1)

        def announce(result: Result) -> None:
            print(f"[{next(numbers)}/{len(apps)}] {tables.progress_line(result)}", file=sys.stderr)

        runner = Runner(settings, apks.absolute(), folder)
        finished = asyncio.run(runner.run_all(remaining, announce))
        results = folder.results()
        summary = tables.summary(settings, results)
        if not finished:
            left = len(folder.remaining(apps))
            summary += (
                f"\n\nStopped with {left} of {len(apps)} apps left; the same command goes on."
            )
        folder.write("summary.txt", summary)
        folder.write("findings.txt", tables.finding_list(results))
    print(summary)
    return finished


def run_command(arguments: argparse.Namespace) -> int:
    settings = choose_settings(arguments)
    apps = chosen_apps(arguments, arguments.known_bugs)
    finished = run_apps(settings, apps, arguments.apks, ResultFolder(arguments.out.absolute()))
    return EXIT_DONE if finished else EXIT_STOPPED


def scoreboard_command(arguments: argparse.Namespace) -> int:
    known = [trial.name for trial in scoreboard.TRIALS]
    if set(arguments.only or ()) - set(known):
        raise BadInputError(f"--only takes some of {', '.join(known)}")
    program, labels = find_program(arguments.program), faults.read_labels(arguments.labels)
    listed = corpus.read_apps(arguments.list, arguments.known_bugs)
    kept = ScoreFile(arguments.scores)
    results, finished = {}, True
    for trial in scoreboard.TRIALS:
        apps = [app for app in listed if trial.takes(app)]
        left = [app for app in apps if (trial.name, app.id) not in kept.scores]
        if finished and left and trial.name in (arguments.only or known):
            for app in left:
                corpus.check_apk(app, arguments.apks)
            timeout = seconds(trial.time) + ALLOWANCE_SECONDS
            settings = Settings(
                program, trial.time, None, trial.seed, trial.strategy, 1, timeout, jobs=None
            )
            folder = ResultFolder(arguments.out.absolute() / trial.name)
            finished = run_apps(settings, left, arguments.apks, folder)
            for result in folder.results():
                kept.add(score_of(trial.name, result))
        if all((trial.name, app.id) in kept.scores for app in apps):
            results[trial.name] = [kept.scores[trial.name, app.id] for app in apps]
    table = scoreboard.table(results, labels)
    scoreboard.put_table(arguments.page, table)
    print(f"\n{table}")
    return EXIT_DONE if finished else EXIT_STOPPED


def show_command(arguments: argparse.Namespace) -> int:
    folder = ResultFolder(arguments.folder)
    settings, results = folder.settings(), folder.results()
    print(tables.finding_list(results) if arguments.findings else tables.summary(settings, results))
    return EXIT_DONE


def faults_command(arguments: argparse.Namespace) -> int:
    folder = ResultFolder(arguments.folder)
    folder.settings()  # refuses a folder that holds no run
    print(faults.summary(folder.results(), faults.read_labels(arguments.labels)))
    return EXIT_DONE


def verdicts_command(arguments: argparse.Namespace) -> int:
    folders = [ResultFolder(path) for path in arguments.folders]
    for folder in folders:
        folder.settings()  # refuses a folder that holds no run
    results = [result for folder in folders for result in folder.results()]
    print(verdicts.summary([finding for result in results for finding in result.report.findings]))
    if arguments.replay:
        print(verdicts.replay_sample(folders, arguments.apks, arguments.replay, arguments.parallel))
    return EXIT_DONE


def reruns_command(arguments: argparse.Namespace) -> int:
    folder, time = ResultFolder(arguments.folder), seconds(arguments.time)
    done = reruns.measure(folder, arguments.apks, arguments.count, time, arguments.parallel)
    print(reruns.summary(done, time))
    return EXIT_DONE


def plant_edits(arguments: argparse.Namespace, edits: dict[str, list[planting.Edit]]) -> None:
    if not edits:
        raise BadInputError(f"{arguments.sites} lists no place")
    apps = corpus.select(corpus.read_apps(arguments.list, None), [], list(edits))
    for app in apps:
        corpus.check_apk(app, arguments.apks)
    planting.plant_all(apps, arguments.apks, edits, arguments.out)


def plant_command(arguments: argparse.Namespace) -> int:
    sites = planting.read_sites(arguments.sites)
    plant_edits(arguments, {app: [site.edit() for site in own] for app, own in sites.items()})
    planting.write_known_bugs(sites, arguments.out)
    return EXIT_DONE


def plant_logic_command(arguments: argparse.Namespace) -> int:
    plant_edits(arguments, logic_faults.read_edits(arguments.sites))
    return EXIT_DONE


def cases_command(arguments: argparse.Namespace) -> int:
    print(
        cases.count(arguments.apk, arguments.package, arguments.events, arguments.program.resolve())
    )
    return EXIT_DONE


def compare_command(arguments: argparse.Namespace) -> int:
    earlier, later = ResultFolder(arguments.earlier), ResultFolder(arguments.later)
    lines = [
        f"settings differ: {each}" for each in earlier.settings().differences(later.settings())
    ]
    outcome = compare(earlier.results(), later.results())
    if outcome.left_out:
        lines.append(f"not compared: {', '.join(outcome.left_out)}")
    lines += [f"gained: {gain}" for gain in outcome.gains]
    lines += [f"LOST: {loss}" for loss in outcome.losses]
    lines.append(
        f"{outcome.compared} apps: {len(outcome.losses)} lost, {len(outcome.gains)} gained"
    )
    print("\n".join(map(tables.printable, lines)))
    return EXIT_WORSE if outcome.losses else EXIT_DONE


def main() -> int:
    arguments = parse_arguments()
    commands = {
        "run": run_command,
        "scoreboard": scoreboard_command,
        "show": show_command,
        "compare": compare_command,
        "faults": faults_command,
        "verdicts": verdicts_command,
        "reruns": reruns_command,
        "cases": cases_command,
        "plant": plant_command,
        "plant-logic": plant_logic_command,
        "replays": replays_command,
        "speed": speed_command,
        "translation": translation_command,
    }
    try:
        return commands[arguments.command](arguments)
    except (BadInputError, OSError) as error:
        print(f"bench: {tables.printable(str(error))}", file=sys.stderr)
        return EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return EXIT_STOPPED


if __name__ == "__main__":
    sys.exit(main())
