"""Android's own HTTP client and cryptography. tests/apps/libcore checks the rest by itself."""

import json
import re

from harness import EndToEndTest


class LibcoreTest(EndToEndTest):
    def test_https_works_when_the_network_is_allowed(self) -> None:
        steps = [{"action": "tap", "target": {"label": "HTTPS"}}, *[{"action": "wait"}] * 20]
        script = self.folder / "https.json"
        script.write_text(json.dumps({"format": 1, "steps": steps}))
        apk = self.build_app("libcore")
        outcome = self.capuchin("replay", apk, script, "--allow-network", status=1)
        self.assertIn("planted: https", outcome.stdout)

    def test_keys_and_signatures_repeat(self) -> None:
        shown = self.shell(self.build_app("libcore"), "1", "1", "reset", "1", "quit")
        first, second, again = re.findall(r"drew (\w+)", shown)
        self.assertNotEqual(first, second)
        self.assertEqual(first, again)
