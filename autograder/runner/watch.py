"""Limits, watched from outside the worker."""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

from ..kit.outcomes import Cause
from .protocol import Progress

MOST_FILES = 1000


class WorkerEnded(Exception):
    """The worker cannot go on, because of what it was running. The message is for the student."""

    def __init__(self, message: str, cause: Cause = Cause.ERROR) -> None:
        super().__init__(message)
        self.cause = cause


class OutOfBudget(Exception):
    """The submission has used all its time."""


class SandboxFault(Exception):
    """Our fault or the machine's, and never the student's."""


class Watch:
    """Charges a worker for CPU time and for sleeping, but not for waiting its turn on a core."""

    def __init__(self, pid: int, progress: Progress, scratch: Path, most_bytes: int):
        self.pid, self.progress, self.scratch, self.most_bytes = pid, progress, scratch, most_bytes
        self.charged = self.cpu = self.step_charged = self.step_wall = 0.0
        self.step: int | None = None
        self.step_memory = 0
        self.looked = time.monotonic()

    def look(self, seconds: float, budget: float, *, talking: bool) -> None:
        """Raise if the present step has had `seconds`, or the worker its `budget`.

        While it is `talking` to us it may be asleep because we are slow, so only its CPU counts.
        """
        now = time.monotonic()
        wall, self.looked = min(now - self.looked, 0.5), now  # a suspended laptop does not count
        try:
            process = psutil.Process(self.pid)
            with process.oneshot():
                cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
                asleep = process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        except psutil.Error:
            return  # it has ended, which the next read will show
        used, self.cpu = cpu - self.cpu, cpu
        slept = wall if asleep and not used else 0
        self.charged += used + slept
        if self.step != self.progress.step:
            self.step, self.step_charged, self.step_wall = self.progress.step, 0, 0
            self.step_memory = memory
        else:
            self.step_charged += used + (0 if talking else slept)
            self.step_wall += wall
        if self._scratch_bytes() > self.most_bytes:
            most = f"{self.most_bytes >> 20} MB, or {MOST_FILES} files"
            raise WorkerEnded(f"It wrote more than {most}.", Cause.DISK)
        if self.step_charged > seconds:
            grown = (memory - self.step_memory) >> 20
            why = f"Its memory had grown by {grown} MB. Does something grow without end?"
            why = why if grown > 30 else "Is there a loop that never ends?"
            message = f"It was stopped at the time limit of {seconds:g} s. {why}"
            raise WorkerEnded(message, Cause.TIME_LIMIT)
        if self.charged > budget:
            raise OutOfBudget
        if self.step_wall > 60 + 50 * seconds:
            raise SandboxFault("the machine is too busy to run the notebook; try again")

    def _scratch_bytes(self) -> float:
        total, count, folders = 0, 0, [str(self.scratch)]
        try:
            for folder in folders:
                for entry in os.scandir(folder):
                    total += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    if (count := count + 1) > MOST_FILES:
                        return float("inf")
        except FileNotFoundError:  # deleted as we looked
            pass
        except OSError:  # hidden from us, so it could hold anything
            return float("inf")
        with suppress(OSError):
            for entry in os.scandir(f"/proc/{self.pid}/fd"):
                held = entry.stat()
                if held.st_nlink == 0:  # deleted, but still open
                    total += held.st_size
        return total
