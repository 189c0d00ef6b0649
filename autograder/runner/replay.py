"""One run of one notebook, through as many workers as it takes.

When a worker dies, the next one replays the notebook without the fatal statement or call.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from ..kit.outcomes import Cause, Outcome, Raised, Returned, Stopped, TimedOut
from ..kit.plain import NotPlainError
from ..kit.runs.kinds import RunKind
from ..kit.runs.run import Setback
from ..notebook.program import Place
from .client import GARBLED, Sandbox, Worker
from .preloads import FULL_RUN
from .protocol import Answered, Ask, Imported, Load, Loaded, Plan, packed, packed_list
from .watch import OutOfBudget, SandboxFault, WorkerEnded

SETTING_UP = 60  # seconds to parse a notebook, or to import its libraries
MOST_RESTARTS = 200
NO_MEMORY = "It ran out of memory. Does something grow without end?"


@dataclass(frozen=True, kw_only=True)
class Group:
    """The public or the hidden cases of one part. They are packed once, for the whole class."""

    name: str
    part: str
    numbers: list[int]
    ask: bytes
    seconds: float

    @classmethod
    def of(
        cls, name: str, part: str, cases: Mapping[int, list[list[Any]]], seconds: float
    ) -> "Group":
        ask = packed(Ask(name, list(cases.items())))
        return cls(name=name, part=part, numbers=list(cases), ask=ask, seconds=seconds)


class Transcript:
    """A digest of all that settled one answer's outcomes. Equal digests mean equal outcomes."""

    def __init__(self) -> None:
        self._hash, self.size = sha256(), 0

    def add(self, numbers: list[int], said: bytes) -> None:
        self._hash.update(repr((numbers, len(said))).encode())
        self._hash.update(said)
        self.size += len(said)

    @property
    def digest(self) -> bytes:
        return self._hash.digest()


class Replay:
    def __init__(
        self,
        sandbox: Sandbox,
        load: Load,
        *,
        files: Mapping[str, bytes],
        statement_seconds: Callable[[Place], float],
        budget: float,
    ) -> None:
        self.sandbox, self.load, self.files = sandbox, load, files
        self.statement_seconds, self.budget = statement_seconds, budget
        self.plan = Plan()
        self.setbacks: list[Setback] | None = None  # from before any worker saw a hidden case
        self.outcomes: dict[str, dict[int, Outcome]] = defaultdict(dict)
        self.transcripts: dict[str, Transcript] = defaultdict(Transcript)
        self.ruled_out: dict[str, set[str]] = defaultdict(set)
        self.unfinished: set[str] = set()  # the answers that the budget did not reach
        self._worker: Worker | None = None
        self._skip = {setback.place: setback for setback in load.skip}
        self._timed_out: set[str] = set()
        self._lost: set[tuple[str, str]] = set()  # after a fatal case, the rest of its part
        self._restarts = 0
        if load.kind is RunKind.FULL:
            sandbox.preload([FULL_RUN])

    @property
    def cpu(self) -> float:
        """The seconds that its present worker has used."""
        return self._worker.watch.cpu if self._worker else 0

    def ask(self, groups: Sequence[Group]) -> None:
        """Add the outcomes of these cases to `outcomes`."""
        waiting = [group for group in groups if (group.name, group.part) not in self._lost]
        try:
            while waiting:
                self._ask_until_it_ends(self._worker or self.loaded_worker(), waiting)
        except OutOfBudget:
            self.close()
            self.budget = 0
            self.unfinished |= {group.name for group in waiting}

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            self.budget -= worker.watch.charged
            worker.close()

    def _ask_until_it_ends(self, worker: Worker, waiting: list[Group]) -> None:
        """Takes each group off `waiting` as it is settled."""
        unsent = packed_list([group.ask for group in waiting])
        while waiting and self._worker:
            group = waiting[0]
            # One loop costs one time-out. A different part may still be right, and quick.
            seconds = group.seconds / 10 if group.name in self._timed_out else group.seconds
            try:
                if unsent:
                    worker.send(unsent, seconds)
                    unsent = b""
                self._take(group, self._answered(worker, seconds))
                self.transcripts[group.name].add(group.numbers, worker.last_reply)
            except WorkerEnded as ended:
                case = worker.progress.case
                case = case if case in group.numbers else group.numbers[0]
                self.close()
                fatal = self.outcomes[group.name][case] = self._fatal(group.name, ended)
                self.transcripts[group.name].add([case], ascii(fatal).encode())
            if not self._worker:
                self._lost.add((group.name, group.part))
            waiting.pop(0)

    def _answered(self, worker: Worker, seconds: float) -> Answered:
        return worker.receive(Answered, seconds)

    def _take(self, group: Group, answered: Answered) -> None:
        try:
            outcomes = answered.outcomes()
        except NotPlainError:
            raise WorkerEnded(GARBLED) from None
        if answered.out_of_memory:
            self.close()
        elif len(outcomes) != len(group.numbers):
            raise WorkerEnded(GARBLED)
        self.outcomes[group.name].update(zip(group.numbers, map(_capped, outcomes), strict=False))
        self.ruled_out[group.name] |= set(answered.ruled_out) & set(self.load.answers[group.name])

    def _fatal(self, name: str, ended: WorkerEnded) -> Outcome:
        if ended.cause is not Cause.TIME_LIMIT:
            return Stopped(str(ended), ended.cause)
        if name in self._timed_out:
            return TimedOut("It did not finish here either.")
        self._timed_out.add(name)
        return TimedOut(str(ended))

    def loaded_worker(self) -> Worker:
        """A new one, which has run the notebook."""
        while self._restarts < MOST_RESTARTS and self.budget > 0:
            self._restarts += 1
            worker = self._worker = self.sandbox.fork(self.files, self.budget)
            if self._set_up(worker):
                try:
                    loaded = worker.receive(Loaded, self.statement_seconds)
                    if loaded.out_of_memory:
                        raise WorkerEnded(NO_MEMORY, Cause.MEMORY)
                except WorkerEnded as ended:
                    place = worker.progress.place
                    if place in self._skip:  # something that it left running is the cause
                        break
                    message = f"{ended} Grading went on without this statement."
                    self._skip[place] = Setback(place, message, ended.cause)
                else:
                    if self.setbacks is None:
                        self.setbacks = loaded.setbacks
                    return worker
            self.close()
        raise OutOfBudget

    def _set_up(self, worker: Worker) -> bool:
        """False if the server should first import more. No student code has run yet."""
        try:
            worker.send(packed(replace(self.load, skip=tuple(self._skip.values()))), SETTING_UP)
            self.plan = worker.receive(Plan, SETTING_UP)
            if self.sandbox.preload(self.plan.libraries):
                return False
            worker.receive(Imported, SETTING_UP)
        except WorkerEnded as ended:
            raise SandboxFault(
                f"the notebook could not be set up. {ended} {self.sandbox.log()}"
            ) from None
        return True


def _capped(outcome: Outcome) -> Outcome:
    match outcome:
        case Returned():
            return Returned(outcome.value, outcome.printed[:1100])
        case Raised():
            return Raised(outcome.message[:3000], outcome.cause, outcome.printed[:1100])
    return replace(outcome, message=outcome.message[:3000])
