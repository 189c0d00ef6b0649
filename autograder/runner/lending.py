"""A run in which some answers are the model's. Those run in a second worker, and values cross."""

from collections.abc import Callable, Mapping
from typing import Any

from ..kit.outcomes import Cause, Returned
from ..kit.plain import NotPlainError, plain
from .client import GARBLED, Worker
from .protocol import Answered, Borrowing, Lent, ModelCall, packed
from .replay import Group, Replay
from .watch import WorkerEnded

PATIENCE = 3  # times a call's limit, since each value has two processes to cross


class Model:
    """The model answers, in a worker that holds no student's code."""

    def __init__(self, replay: Replay, seconds: Mapping[str, float]) -> None:
        self.replay, self.seconds = replay, seconds
        self.on_value: Callable[[ModelCall, Any], None] = lambda call, value: None

    def value(self, call: ModelCall) -> Any:
        """None if it fails. Its errors and its prints would show its code, so they stay here."""
        self.replay.ask([Group.of(call.name, "", {0: [call.args]}, self.seconds[call.name])])
        outcome = self.replay.outcomes[call.name].pop(0, None)
        if not isinstance(outcome, Returned):
            return None
        self.on_value(call, outcome.value)
        return outcome.value


class BorrowingReplay(Replay):
    model: Model

    def _answered(self, worker: Worker, seconds: float) -> Answered:
        step, began = None, 0.0
        while True:
            message = worker.receive(Borrowing, PATIENCE * seconds)
            if message.answered:
                return message.answered
            # Each message restarts the watch's clock, so a loop that keeps asking is timed here.
            used = worker.watch.cpu + self.model.replay.cpu
            if step != worker.progress.step:
                step, began = worker.progress.step, used
            if used - began > PATIENCE * seconds:
                raise WorkerEnded("It was stopped at the time limit.", Cause.TIME_LIMIT)
            worker.send(packed(Lent(self.model.value(self._checked(message.call)))), seconds)

    def _checked(self, call: ModelCall | None) -> ModelCall:
        if not call or not call.args or call.name not in self.load.borrowed:
            raise WorkerEnded(GARBLED)
        try:
            return ModelCall(call.name, plain(call.args))
        except NotPlainError:
            raise WorkerEnded(GARBLED) from None
