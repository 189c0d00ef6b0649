"""A fresh interpreter that forks one worker at a time. It never sees a submission or an answer."""

import gc
import json
import mmap
import os
import shutil
import signal
import socket
import subprocess
import sys
import warnings
from pathlib import Path
from typing import NoReturn

from ..notebook.program import texts_of
from .confine import Confinement
from .options import Options
from .preloads import preload
from .protocol import Progress
from .worker import Serving


def main() -> None:
    control, folder = socket.socket(fileno=os.dup(0)), Path(sys.argv[1])
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    warnings.simplefilter("ignore")
    try:
        _serve(control, folder)
    finally:
        wipe(folder / "scratch")
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)  # tearing down the libraries would only take time


def _serve(control: socket.socket, folder: Path) -> None:
    options = Options(**json.loads((folder / "options.json").read_bytes()))
    readable = [folder / "kit", folder / "matplotlib"]
    confinement = Confinement(options, folder / "scratch", readable)
    with open(folder / "progress", "r+b") as file:
        progress = Progress(mmap.mmap(file.fileno(), 0))
    serving = Serving(options, texts_of(options.released), progress)
    serving.warm_up()
    paths = [str(folder / "kit"), str(folder / "scratch")]  # last, so they shadow nothing
    while True:
        message, fds, _, _ = socket.recv_fds(control, 4096, 1)
        if not message:  # the judge has gone, however it ended
            return
        for module in json.loads(message):
            preload(module)
        gc.freeze()  # or a worker's collector would copy every page of the server
        confinement.before_fork()
        if not (pid := os.fork()):
            _work(fds[0], confinement, serving, paths)
        os.close(fds[0])
        try:
            control.sendall(b"%d\n" % pid)
            control.recv(1)
        finally:
            os.kill(pid, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        wipe(folder / "scratch")
        control.sendall(b"%d\n" % status)


def _work(fd: int, confinement: Confinement, serving: Serving, paths: list[str]) -> NoReturn:
    try:
        confinement.enter(fd)
        sys.path += paths
        with open(fd, "rb") as requests, open(fd, "wb", closefd=False) as replies:
            serving.serve(requests, replies)
    except BaseException as error:
        os.write(2, f"{error!r}\n".encode())
    finally:
        os._exit(1)


def wipe(scratch: Path) -> None:
    # These tools cope with folders that a worker made unreadable, or nested thousands deep.
    if any(scratch.iterdir()):
        subprocess.run(["chmod", "-R", "u+rwx", scratch], check=False)
        subprocess.run(["find", scratch, "-mindepth", "1", "-delete"], check=False)
