"""The installed `ropjarka` command, run with `--plain` on a test LAN or on loopback."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from ropjarka_net.storage import record_file

COMMAND = shutil.which("ropjarka", path=sysconfig.get_path("scripts"))
ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds; only a failing test waits this long


def wait_for(done, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not done():
        assert time.monotonic() < deadline, what()
        time.sleep(0.02)


class Program:
    """A process whose output goes to a file, so that it never waits for a reader."""

    def __init__(self, command, host, output, **variables):
        environment = os.environ | {"LANGUAGE": "en", "PYTHONUTF8": "1"} | variables
        environment["ROPJARKA_LOOPBACK"] = "0" if host else "1"
        self._output, self._seen = output, 0
        with output.open("wb") as file:
            self.process = subprocess.Popen(
                [*(host.prefix if host else ()), *map(str, command)],
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=file,
                env=environment,
                cwd=ROOT,
            )

    @property
    def output(self):
        return self._output.read_text("utf-8", "replace")

    def expect(self, text):
        """Wait for the text, after whatever was expected before."""

        def there():
            ended = self.process.poll() is not None
            found = text in self.output[self._seen :]
            assert found or not ended, f"It ended without {text!r}:\n{self.output}"
            return found

        wait_for(there, lambda: f"No {text!r} in:\n{self.output}")
        self._seen = self.output.index(text, self._seen) + len(text)
        return self

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def end(self, code=0, patience=PATIENCE):
        wait_for(lambda: self.process.poll() is not None, lambda: self.output, patience)
        assert self.process.returncode == code and "Traceback" not in self.output, self.output
        return self.output

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


class Client(Program):
    def __init__(self, command, host, output, home):
        super().__init__(command, host, output, ROPJARKA_HOME=str(home))
        self.home = home

    @property
    def record(self):
        (record,) = self.home.glob("matches/*.ropjarka")
        return record

    def hand_over(self):
        """A bot takes over from the person, and the client exits when the match ends."""
        self.type("rest")
        self.process.stdin.close()

    def verified(self):
        command = [COMMAND, "verify", "--json", self.record]
        environment = os.environ | {"ROPJARKA_HOME": str(self.home)}
        return json.loads(subprocess.check_output(command, env=environment))


class Programs:
    """Starts programs, and kills those that are left at the end. With no host it is loopback."""

    def __init__(self, folder):
        self.folder, self._started = folder, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self._started:
            program.kill()

    def python(self, host, *arguments):
        return self.run(host, sys.executable, *arguments)

    def run(self, host, *command):
        self._started.append(Program(command, host, self._next_output()))
        return self._started[-1]

    def ropjarka(self, host, name, *arguments):
        """Each name has a data folder of its own."""
        command = [COMMAND, *arguments]
        self._started.append(Client(command, host, self._next_output(), self.folder / name))
        return self._started[-1]

    def person(self, host, name, *arguments, pace=0):
        """It holds up the match at its first move, until `hand_over`."""
        options = "--plain", "--name", name, "--pace", pace, "--level", "easy"
        return self.ropjarka(host, name, *arguments, *options)

    def bot(self, host, name, *arguments, pace=0):
        return self.person(host, name, *arguments, "--autoplay", "easy", pace=pace)

    def _next_output(self):
        return self.folder / f"output-{len(self._started)}.txt"


def finish(*clients):
    """All exit well, with one and the same sound record."""
    for client in clients:
        client.end()
        assert "fault of its own" not in client.output
    # The same items, though each laptop stores the endorsements in the order that they came.
    logs = [record_file.read(client.record, own=True) for client in clients]
    assert len({(log.match.head, log.match.result, log.match.counts) for log in logs}) == 1
    report = clients[0].verified()
    assert report["finished"] and report["verdict"] is None
