"""The judge's end: start a server, have it fork workers, and talk to them warily."""

import json
import mmap
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import numpy as np
import psutil

from ..kit.outcomes import Cause
from ..kit.plain import NotPlainError
from ..kit.runs.run import RERUNNING
from ..notebook.program import Place
from .options import Options, close_shared_folders
from .preloads import PRELOADS
from .protocol import LENGTH, Progress, framed, from_worker
from .watch import SandboxFault, Watch, WorkerEnded

T = TypeVar("T")
Seconds = float | Callable[[Place], float]  # for each step, perhaps by its statement
LOOK_EVERY = 0.05
GARBLED = "Its result is far too large, or it wrote to the grader's channel."
BOOT = (
    "import sys; sys.path += sys.argv[2:]; from autograder.runner.server import main; "
    "sys.path.pop(); main()"
)
ENVIRONMENT = {
    "JOBLIB_MULTIPROCESSING": "0", "LANG": "C.UTF-8", "MALLOC_ARENA_MAX": "1", "MPLBACKEND": "Agg",
    "MKL_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1",
    "PATH": os.defpath, "PYTHONHASHSEED": "0", "RAYON_NUM_THREADS": "1", RERUNNING: "1",
}  # fmt: skip
# Keep freed arrays for the next call, and take large pages: each new small one costs a fault.
ENVIRONMENT["GLIBC_TUNABLES"] = (
    f"glibc.malloc.hugetlb=1:glibc.malloc.trim_threshold={64 << 20}"
    f":glibc.malloc.mmap_threshold={32 << 20}"
)
INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class Sandbox:
    """One server, with at most one worker at a time."""

    def __init__(self, options: Options, kit: Mapping[str, bytes]) -> None:
        self.options = options
        self.folder = Path(tempfile.mkdtemp(prefix="svmlab-"))
        self.scratch = self.folder / "scratch"
        self.preloaded: set[str] = set()
        self._to_preload: set[str] = set()
        self._lay_out(kit)
        with open(self.folder / "progress", "r+b") as file:
            self.progress = Progress(mmap.mmap(file.fileno(), 0))
        self.control, theirs = socket.socketpair()
        self._replies = self.control.makefile("rb")
        places = {"HOME": self.scratch, "TMPDIR": self.scratch}
        places["MPLCONFIGDIR"] = self.folder / "matplotlib"
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        # -S and -P keep editable installs and the working folder off the path.
        command = [sys.executable, "-S", "-P", "-c", BOOT, str(self.folder)]
        with theirs, open(self.folder / "log", "wb") as log:
            self.server = subprocess.Popen(
                [*command, *_library_folders(), str(Path(__file__).parents[2])],
                env=ENVIRONMENT | inherited | {name: str(path) for name, path in places.items()},
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=log,
                cwd=self.folder,
                start_new_session=True,  # Ctrl-C is for the judge; the server follows it out
            )
        self._log = os.open(self.folder / "log", os.O_RDONLY)

    def preload(self, modules: Iterable[str]) -> bool:
        """Have the server import these before the next fork. Whether any is new."""
        self._to_preload |= (set(modules) & PRELOADS.keys()) - self.preloaded
        return bool(self._to_preload)

    def fork(self, files: Mapping[str, bytes], budget: float) -> "Worker":
        """A fresh worker, with these files in its scratch folder."""
        _write_all(self.scratch, files)
        self.progress.begin_statement(Place(-1, 0))
        ours, theirs = socket.socketpair()
        with theirs, suppress(OSError):  # a dead server shows in the reply
            message = json.dumps(sorted(self._to_preload)).encode()
            socket.send_fds(self.control, [message], [theirs.fileno()])
        self.preloaded |= self._to_preload
        self._to_preload = set()
        return Worker(self, ours, self._reply(), budget)

    def reap(self) -> int:
        """End the worker, and return its exit code."""
        with suppress(OSError):
            self.control.sendall(b".")
        return self._reply()

    def log(self) -> str:
        return os.pread(self._log, 100_000, 0).decode(errors="replace").strip().rpartition("\n")[2]

    def close(self) -> None:
        self._replies.close()
        self.control.close()
        self.server.wait()
        os.close(self._log)

    def _reply(self) -> int:
        try:
            return int(self._replies.readline())
        except (OSError, ValueError):
            raise SandboxFault(f"the sandbox's server ended: {self.log()}") from None

    def _lay_out(self, kit: Mapping[str, bytes]) -> None:
        options = json.dumps(vars(self.options)).encode()
        files = {"options.json": options, "progress": bytes(Progress.SIZE)}
        _write_all(self.folder, files | {f"kit/{name}": data for name, data in kit.items()})
        self.scratch.mkdir(0o700)
        (self.folder / "matplotlib").mkdir()
        if self.options.mode == "user":
            close_shared_folders()
            self.folder.chmod(0o711)


class Worker:
    def __init__(self, sandbox: Sandbox, channel: socket.socket, pid: int, budget: float) -> None:
        self.sandbox, self.channel, self.budget = sandbox, channel, budget
        self.watch = Watch(pid, sandbox.progress, sandbox.scratch, sandbox.options.scratch)
        self.progress = sandbox.progress
        self.last_reply = b""
        self._received = bytearray()
        self._exit_code: int | None = None
        channel.settimeout(LOOK_EVERY)

    def send(self, request: bytes, seconds: float) -> None:
        unsent = memoryview(framed(request))
        self.watch.step = None
        while unsent:
            try:
                unsent = unsent[self.channel.send(unsent) :]
                self._look(seconds, talking=True)
            except TimeoutError:
                self._look(seconds, talking=False)
            except OSError:
                raise self._ended() from None

    def receive(self, kind: type[T], seconds: Seconds) -> T:
        """The next reply, allowing `seconds` for each step that leads to it."""
        self.watch.step = None
        (length,) = LENGTH.unpack(self._read(LENGTH.size, seconds))
        if length > self.sandbox.options.reply:
            raise WorkerEnded(GARBLED)
        self.last_reply = self._read(length, seconds)
        try:
            return from_worker(self.last_reply, kind)
        except NotPlainError:
            raise WorkerEnded(GARBLED) from None

    def close(self) -> int:
        if self._exit_code is None:
            self._exit_code = 0
            try:
                self._exit_code = self.sandbox.reap()
            finally:
                self.channel.close()
        return self._exit_code

    def _read(self, count: int, seconds: Seconds) -> bytes:
        while len(self._received) < count:
            try:
                data = self.channel.recv(1 << 18)
            except TimeoutError:
                data = None
            except OSError:
                data = b""
            if data == b"":
                raise self._ended()
            self._received += data or b""
            self._look(seconds, talking=bool(data))
        data = bytes(self._received[:count])
        del self._received[:count]
        return data

    def _look(self, seconds: Seconds, *, talking: bool) -> None:
        if time.monotonic() - self.watch.looked >= LOOK_EVERY:
            limit = seconds(self.progress.place) if callable(seconds) else seconds
            self.watch.look(limit, self.budget, talking=talking)

    def _ended(self) -> Exception:
        # A worker that closed its channel is still alive, but one that was killed is not.
        with suppress(psutil.Error):
            process, deadline = psutil.Process(self.watch.pid), time.monotonic() + 1
            while process.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    return WorkerEnded("It closed the grader's channel.")
                time.sleep(0.002)
        code = self.close()
        if code in (-signal.SIGKILL, -signal.SIGTERM):  # a worker cannot send signals
            return SandboxFault("the worker was killed from outside; is the machine out of memory?")
        if code < 0:
            return WorkerEnded(f"It crashed Python ({signal.strsignal(-code)}).", Cause.CRASH)
        return WorkerEnded(f"It made Python exit, with code {code}.")


def _library_folders() -> list[str]:
    installed = (p for p in sys.path if Path(p).name in ("site-packages", "dist-packages"))
    return list(
        dict.fromkeys([*filter(os.path.isabs, installed), str(Path(np.__file__).parents[1])])
    )


def _write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
