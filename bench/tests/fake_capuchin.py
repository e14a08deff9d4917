#!/usr/bin/env python3
"""Stands in for capuchin. Its "APK" is JSON that says what to do.

Each call is appended to the file `calls` beside the APK. While a file ID.hold is there, `test`
waits with a lock on it, so that a test can see whether the process is alive.
"""

import fcntl
import json
import signal
import sys
from pathlib import Path


def main(arguments: list[str]) -> int:
    command, apk = arguments[0], Path(arguments[1])
    script = json.loads(apk.read_text())
    with (apk.parent / "calls").open("a") as calls:
        print(json.dumps(arguments), file=calls)
    if command == "replay":
        return int(script["replay"])

    hold = apk.with_suffix(".hold")
    if hold.exists():
        with hold.open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            print("held", file=held, flush=True)
            signal.pause()
    if "report" in script:
        out = Path(arguments[arguments.index("--out") + 1])
        out.mkdir()
        (out / "report.json").write_text(json.dumps(script["report"]))
    print(script.get("error", ""), file=sys.stderr)
    return int(script["exit"])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
