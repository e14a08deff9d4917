"""An app with a test server, which here is the test's own, on the loopback."""

import ssl
import subprocess
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import EACH_BUTTON, EndToEndTest, messages


class SlowAnswers(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(0.6)
        self.send_response(200)
        self.send_header("Set-Cookie", "session=0123456789")
        self.end_headers()
        self.wfile.write(b"answer")

    def log_message(self, *_: object) -> None:
        pass


class RealServerTest(EndToEndTest):
    def setUp(self) -> None:
        super().setUp()
        certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"]
        request += ["-subj", "/CN=team", "-addext", "subjectAltName=DNS:localhost"]
        subprocess.run(
            [*request, "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), SlowAnswers))
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.apk = self.app_with(
            {
                "res/raw/authority.pem": certificate.read_bytes(),
                "res/raw/port.txt": str(server.server_port).encode(),
            }
        )

    def app_with(self, files: dict[str, bytes]) -> Path:
        changed = self.folder / "app.apk"
        with (
            zipfile.ZipFile(self.build_app("staging")) as old,
            zipfile.ZipFile(changed, "w") as new,
        ):
            for entry in old.infolist():
                new.writestr(entry, files.get(entry.filename) or old.read(entry))
        return changed

    def found_with(self, *options: str) -> list[str]:
        return messages(
            self.explore(self.apk, "--strategy", "guided", *options, events=60, status=1)
        )

    def test_the_whole_network_is_open_and_no_host_is_typed(self) -> None:
        found = self.found_with("--allow-network")
        self.assertEqual(found, ["planted: answer", "reached another host"])

    def test_the_users_own_address_is_typed(self) -> None:
        found = self.found_with("--allow-network", "--input", "Server URL=https://staging.test/")
        self.assertIn("was given https://staging.test/", found)

    def test_only_the_named_host_is_reached(self) -> None:
        found = self.found_with("--allow-host", "localhost")
        self.assertEqual(found, ["planted: answer", "was given https://example.com/"])
        (answer,) = (each for each in self.report()["findings"] if "answer" in each["message"])
        self.assertEqual(answer["verdict"], "confirmed")
        file = self.out / answer["file"]
        self.capuchin("replay", self.apk, file, "--allow-host", "localhost", status=1)

    def test_the_named_host_is_real_beside_the_simulated_internet(self) -> None:
        answers = self.folder / "answers.toml"
        answers.write_text('[[answer]]\nurl = "/*"\nbody = "simulated"\n')
        found = self.found_with("--allow-host", "localhost", "--config", str(answers))
        self.assertIn("planted: answer", found)

    def test_a_recording_stands_in_for_the_server(self) -> None:
        recording = self.folder / "run.har"
        options = ("--allow-host", "localhost", "--record", str(recording))
        self.capuchin("test", self.apk, *options, *EACH_BUTTON, "--events", 20, status=1)
        self.assertFalse(recording.exists(), "the team's authority is unknown to the engine")

        self.env["SSL_CERT_FILE"] = str(self.folder / "certificate.pem")
        self.assertIn("planted: answer", self.found_with(*options))
        self.assertNotIn("0123456789", recording.read_text())
        self.assertIn("planted: answer", self.found_with("--config", str(recording)))

    def test_a_host_is_no_url(self) -> None:
        refusal = self.capuchin("test", self.apk, "--allow-host", "https://localhost/", status=2)
        self.assertIn("such as api.example.com", refusal.stderr)
