"""The `serpentry gym` child process. src/runner/gym/frames.ts describes what it is sent."""

import contextlib
import json
import os
import shlex
import shutil
import struct
import subprocess
import threading
import weakref
from importlib import metadata
from pathlib import Path
from typing import IO, Any, cast
from urllib.parse import urlsplit
from urllib.request import url2pathname

PROTOCOL = 2
JSON, BYTES, MISTAKE = range(3)
HEADER = struct.Struct("<BI")

START_SECONDS = 60
STOP_SECONDS = 2

HOW_TO_FIND = (
    'Run "npm install" in the clone that pip installed this from, or set SERPENTRY to the command\'s path, '
    "which in a built clone is dist/lib/cli.js."
)


class EngineError(RuntimeError):
    """The `serpentry` command is missing, or its process has ended."""


def _command_beside_source() -> str:
    """The built command of the clone or npm package that pip installed this from, or else empty."""
    try:
        origin = metadata.distribution("serpentry-gym").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return ""
    url = urlsplit(json.loads(origin or "{}").get("url", ""))
    command = Path(url2pathname(url.path)).parent / "dist/lib/cli.js"
    return str(command) if url.scheme == "file" and command.is_file() else ""


def find_command() -> list[str]:
    """SERPENTRY, which is a path or a command line; or `serpentry` on PATH; or the one beside the source."""
    given = os.environ.get("SERPENTRY", "").strip() or shutil.which("serpentry") or _command_beside_source()
    if not given:
        raise EngineError(f"There is no serpentry command on PATH. {HOW_TO_FIND}")
    words = [given] if os.path.isfile(given) else shlex.split(given, posix=os.name == "posix")
    if words[0].endswith(".js") and os.path.isfile(words[0]):
        words.insert(0, "node")
    found = shutil.which(words[0])
    if found is None:
        if words[0] == "node":
            raise EngineError(f"There is no program 'node' to run {given!r}. Install Node.js 20.19 or later.")
        raise EngineError(f"SERPENTRY is {given!r}, but there is no program {words[0]!r}. {HOW_TO_FIND}")
    return [found, *words[1:]]


class Process:
    """A child that answers one request at a time. It ends when its input closes, and so with its parent."""

    def __init__(self, opening: dict[str, Any]) -> None:
        command = [*find_command(), "gym"]
        self._name = shlex.join(command)
        try:
            # In a session of its own it does not hear Ctrl-C, which a notebook or a prompt lives through.
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise EngineError(f"Cannot start {self._name}: {error.strerror}. {HOW_TO_FIND}") from None
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(IO[bytes], self._child.stdout)
        self._stop = weakref.finalize(self, _stop, self._child, os.getpid())
        self.facts = self._open(opening)

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def is_running(self) -> bool:
        return self._stop.alive and self._child.poll() is None

    def stop(self) -> None:
        self._stop()

    def kill(self) -> None:
        self._child.kill()
        self._stop()

    def send(self, kind: int, request: bytes) -> None:
        if not self._stop.alive:
            raise EngineError("The engine has stopped; reset() starts it again.")
        # If the child has gone, reading its answer tells why.
        with contextlib.suppress(OSError):
            self._input.write(HEADER.pack(kind, len(request)) + request)
            self._input.flush()

    def read(self) -> bytes:
        """The body of the next frame. Raises ValueError if that says what was wrong with the request."""
        kind, length = HEADER.unpack(self._read(HEADER.size))
        if kind > MISTAKE:
            raise EngineError(f"{self._name} does not answer as serpentry does. {HOW_TO_FIND}")
        body = self._read(length)
        if kind == MISTAKE:
            raise ValueError(body.decode())
        return body

    def ask(self, **request: Any) -> Any:
        self.send(JSON, json.dumps(request).encode())
        return json.loads(self.read())

    def _read(self, length: int) -> bytes:
        data = self._output.read(length)
        if len(data) < length:
            raise self._ending()
        return data

    def _ending(self) -> EngineError:
        self.stop()
        code = self._child.returncode
        how = f"was ended by signal {-code}" if code < 0 else f"ended with status {code}"
        return EngineError(f"{self._name} {how}. Anything that it said is on standard error.")

    def _open(self, opening: dict[str, Any]) -> dict[str, Any]:
        # Some other program by that name might never answer.
        timer = threading.Timer(START_SECONDS, self._child.kill)
        timer.start()
        try:
            facts: dict[str, Any] = self.ask(to="open", protocol=PROTOCOL, **opening)
            if facts["protocol"] != PROTOCOL:
                raise EngineError(
                    f"This serpentry_gym cannot work with serpentry {facts['version']}; "
                    "install the one in that package's python folder."
                )
            return facts
        except BaseException:
            self.stop()
            raise
        finally:
            timer.cancel()
            timer.join()


def _stop(child: "subprocess.Popen[bytes]", parent: int) -> None:
    # A forked copy of the parent must leave the child alone.
    if os.getpid() != parent:
        return
    for pipe in (child.stdin, child.stdout):
        with contextlib.suppress(OSError):
            cast(IO[bytes], pipe).close()
    try:
        child.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
