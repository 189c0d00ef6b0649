"""Drive one notebook through as many workers as it takes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..kit.calls import Outcome
from ..kit.plain import encode
from .client import GARBLED, Sandbox, Worker
from .outline import MOST_NOTES, About
from .watch import OutOfBudget, SandboxFault, Stopped, TimedOut

SETTING_UP = 60  # seconds to parse a notebook, or to import its libraries
MOST_RESTARTS = 200
NO_MEMORY = "It ran out of memory. Does something grow without end?"


@dataclass
class Batch:
    """Some cases of one answer. They are encoded once, for the whole class."""

    name: str
    part: str
    numbers: list[int]
    request: bytes
    seconds: float

    @classmethod
    def of(
        cls, name: str, part: str, cases: Mapping[int, list[list[Any]]], seconds: float
    ) -> "Batch":
        return cls(name, part, list(cases), encode([name, list(cases.items())]), seconds)


@dataclass
class Plan:
    about: dict[str, About]
    notes: list[str]
    preload: list[str]


@dataclass
class Loaded:
    problems: list[str]
    out_of_memory: bool


@dataclass
class Answered:
    outcomes: list[Outcome]
    out_of_memory: bool


@dataclass
class Driver:
    """When a worker dies, the next one replays the notebook without the fatal statement or call."""

    sandbox: Sandbox
    cells: list[tuple[int, str]]
    answers: dict[str, list[str]]  # with the names that each may not use
    files: Mapping[str, bytes]
    modules: list[str]  # that it may import, besides the permitted libraries
    statement_seconds: float
    budget: float
    plan: Plan = field(default_factory=lambda: Plan({}, [], []))
    problems: list[str] | None = None
    _worker: Worker | None = None
    _skip: dict[int, str] = field(default_factory=dict)
    _timed_out: set[str] = field(default_factory=set)
    _lost: set[tuple[str, str]] = field(default_factory=set)
    _restarts: int = 0

    def run(self, batches: Sequence[Batch]) -> Iterator[tuple[Batch, dict[int, Outcome]]]:
        """The outcomes of each batch, by case. After a fatal case the rest of its part is lost."""
        waiting = [batch for batch in batches if not self.has_lost(batch)]
        while waiting:
            worker, sent = self._worker or self._load(), False
            while waiting and self._worker:
                batch = waiting[0]
                # One loop costs one time-out. A different part may still be right, and quick.
                seconds = batch.seconds / (10 if batch.name in self._timed_out else 1)
                try:
                    if not sent:
                        sent = True
                        worker.send(b"[%b]" % b",".join(b.request for b in waiting), seconds)
                    reply = worker.receive(Answered, seconds)
                    outcomes = dict(zip(batch.numbers, map(_capped, reply.outcomes), strict=False))
                    if reply.out_of_memory:
                        self.close()
                    elif len(reply.outcomes) != len(batch.numbers):
                        raise Stopped(GARBLED)
                except Stopped as stopped:
                    outcomes = self._fatal(worker, batch, stopped)
                if not self._worker:
                    self._lost.add((batch.name, batch.part))
                yield waiting.pop(0), outcomes

    def has_lost(self, batch: Batch) -> bool:
        return (batch.name, batch.part) in self._lost

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            self.budget -= worker.watch.charged
            worker.close()

    def _fatal(self, worker: Worker, batch: Batch, stopped: Stopped) -> dict[int, Outcome]:
        case = worker.position if worker.position in batch.numbers else batch.numbers[0]
        self.close()
        message = str(stopped)
        if isinstance(stopped, TimedOut):
            if batch.name in self._timed_out:
                message = "It did not finish here either."
            self._timed_out.add(batch.name)
        return {case: Outcome(error=message)}

    def _load(self) -> Worker:
        while self._restarts < MOST_RESTARTS:
            self._restarts += 1
            worker = self._worker = self.sandbox.fork(self.files, self.budget)
            if self._set_up(worker):
                try:
                    loaded = worker.receive(Loaded, self.statement_seconds)
                    if not loaded.out_of_memory:
                        if self.problems is None:  # only from before it saw any hidden case
                            self.problems = [p[:1500] for p in loaded.problems[:MOST_NOTES]]
                        return worker
                    why = NO_MEMORY
                except Stopped as stopped:
                    why = str(stopped)
                if worker.position in self._skip:  # something that it left running is the cause
                    break
                self._skip[worker.position] = f"{why} Grading went on without this statement."
            self.close()
        raise OutOfBudget

    def _set_up(self, worker: Worker) -> bool:
        """False if the server should first import more. No student code has run yet."""
        request = {"cells": self.cells, "answers": self.answers, "modules": self.modules}
        try:
            worker.send(encode(request | {"skip": list(self._skip.items())}), SETTING_UP)
            self.plan = worker.receive(Plan, SETTING_UP)
            if self.sandbox.preload(self.plan.preload):
                return False
            worker.receive(type(None), SETTING_UP)
        except Stopped as stopped:
            raise SandboxFault(
                f"the notebook could not be set up. {stopped} {self.sandbox.log()}"
            ) from None
        return True


def _capped(outcome: Outcome) -> Outcome:
    return Outcome(outcome.value, outcome.error[:3000], outcome.printed[:1100])
