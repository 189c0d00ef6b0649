"""Judge each distinct set of results once. A class has few for a choice, or for True and False."""

from dataclasses import dataclass

from cachetools import LRUCache

from ..kit.judge import Trial
from ..kit.questions import Autograded
from ..runner.replay import Replay

MOST_BYTES = 24 << 20
BYTES_A_CASE = 1000  # beyond its reply, for the objects that hold an outcome and its verdict


@dataclass(frozen=True)
class _Kept:
    trial: Trial  # it keeps its question alive, so no other can come to have that id
    size: int


class Trials:
    def __init__(self) -> None:
        self._kept = LRUCache[tuple[int, bytes], _Kept](MOST_BYTES, lambda kept: kept.size)

    def of(self, question: Autograded, replay: Replay) -> Trial:
        transcript = replay.transcripts[question.name]
        key = id(question), transcript.digest
        if kept := self._kept.get(key):
            return kept.trial
        trial = Trial.of(question, replay.outcomes[question.name])
        size = transcript.size + BYTES_A_CASE * len(question.cases)
        if size <= MOST_BYTES / 2:
            self._kept[key] = _Kept(trial, size)
        return trial
