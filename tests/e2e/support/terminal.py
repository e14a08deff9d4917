"""A pseudo-terminal for a command to write to."""

import os
import pty
import re
import select

from harness import Argument, EndToEndTest


class Terminal:
    def __init__(self, test: EndToEndTest, *arguments: Argument) -> None:
        self._screen, line = pty.openpty()
        test.addCleanup(os.close, self._screen)
        test.env["TERM"] = "xterm"
        self.command = test.start(*arguments, output=line)
        os.close(line)
        self._shown = b""

    @property
    def shown(self) -> str:
        return self._shown.decode(errors="replace")

    def _read(self) -> bool:
        try:
            chunk = os.read(self._screen, 65536)
        except OSError:  # The other side has closed.
            return False
        self._shown += chunk
        return bool(chunk)

    def skip_pending(self) -> None:
        while select.select([self._screen], [], [], 0)[0] and self._read():
            pass

    def await_text(self, pattern: str) -> re.Match[str]:
        """Reads until `pattern` shows in text that has not been read before."""
        start = len(self.shown)
        while not (match := re.search(pattern, self.shown[start:])):
            if not self._read():
                raise AssertionError(f"'{pattern}' never showed in {self.shown[-2000:]!r}")
        return match

    def await_exit(self) -> int:
        while self._read():
            pass
        return self.command.wait()
