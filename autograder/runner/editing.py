"""The judge's handle on a Bench in a worker. The edits stay there, and only values cross."""

from dataclasses import replace

from ..kit.marks import Pointer
from ..kit.pointing.bench import Attempt, Tried
from ..kit.pointing.clues import Symptoms
from ..kit.pointing.edits import Size
from .client import GARBLED, Worker
from .protocol import BenchRequest, packed
from .watch import WorkerEnded

SECONDS = 5  # for one request. Steps end nearly all edits long before.


class RemoteBench:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker

    def edits(self, size: Size) -> list[tuple[int, int]]:
        self.worker.send(packed(BenchRequest(edits=size)), SECONDS)
        return self.worker.receive(list[tuple[int, int]], SECONDS)

    def attempt(self, attempt: Attempt) -> list[Tried]:
        self.worker.send(packed(BenchRequest(attempt=attempt)), SECONDS)
        results = self.worker.receive(list[Tried], SECONDS)
        if not 0 < len(results) <= len(attempt.edits):
            raise WorkerEnded(GARBLED)
        return [replace(tried, steps=max(tried.steps, 0)) for tried in results]

    def pointer(self, number: int) -> Pointer:
        self.worker.send(packed(BenchRequest(pointer=number)), SECONDS)
        return self.worker.receive(Pointer, SECONDS)

    def clues(self, symptoms: Symptoms) -> list[Pointer]:
        self.worker.send(packed(BenchRequest(clues=symptoms)), SECONDS)
        return self.worker.receive(list[Pointer], SECONDS)
