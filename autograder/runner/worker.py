"""Inside the confinement: load one notebook, then answer calls."""

import importlib
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import BinaryIO, TypeVar

from ..kit.libraries import is_among
from ..kit.pointing.bench import Bench
from ..kit.runs.kinds import RunKind, run_of
from ..kit.runs.run import Run
from ..kit.runs.seeding import fixed_entropy
from ..kit.usage import usage_of
from ..notebook.dependencies import dependencies_of
from ..notebook.program import Place, Program
from ..notebook.shortcuts import notes_on, takes_shortcuts
from . import protocol
from .options import Options
from .preloads import IPYTHON, preloadable
from .protocol import (
    Answered,
    Ask,
    BenchRequest,
    Borrowing,
    Imported,
    Lent,
    Load,
    Loaded,
    ModelCall,
    Plan,
    Progress,
)
from .stand_ins import StandIns

T = TypeVar("T")
MOST_SETBACKS = 200
WARM_UP = "import numpy as np\ndef f(): return np.unique(np.ones(2))"


@dataclass(frozen=True)
class Serving:
    options: Options
    released: set[str]
    progress: Progress

    def warm_up(self) -> None:
        """Fill the caches that every worker would otherwise fill for itself."""
        load = Load(
            kind=RunKind.FAST, cells=[(1, WARM_UP)], answers={"f": ["g"]}, modules=["numpy"]
        )
        asks = protocol.packed_list([protocol.packed(Ask("f", [(0, [[]])]))])
        requests = protocol.packed_list([protocol.packed(load), asks])
        main = sys.modules["__main__"]
        self.serve(BytesIO(requests), BytesIO())
        sys.modules["__main__"] = main

    def serve(self, requests: BinaryIO, replies: BinaryIO) -> None:
        with fixed_entropy():
            load = _receive(requests, Load)
            if load is None:
                return
            run, stand_ins = self._load(load, replies)
            if load.not_to_edit is not None:
                (name,) = load.answers
                _serve_bench(Bench(run, name, load.not_to_edit), requests, replies)
            stand_ins.ask = partial(_ask_the_model, requests, replies)
            while batch := _read(requests):
                asks = BytesIO(batch)
                while ask := _receive(asks, Ask):
                    answered = self._answer(run, ask, load.answers[ask.name])
                    _send(replies, Borrowing(answered=answered) if load.borrowed else answered)

    def _load(self, load: Load, replies: BinaryIO) -> tuple[Run, StandIns]:
        had_ipython = IPYTHON in sys.modules
        program = Program(load.cells, self.released)
        run = run_of(load.kind)(
            program, list(load.answers), [*self.options.libraries, *load.modules]
        )
        statements = run.statements()
        names = [program.statements[i].names for i in statements]
        imports = {path for found in names for path in found.imports if run.permits(path)}
        libraries = preloadable(imports, {word for found in names for word in found.words})
        if IPYTHON in sys.modules and not had_ipython:
            libraries.append(IPYTHON)
        if load.kind is RunKind.FAST:
            _send(replies, _plan(run, set(statements), libraries))
        else:
            _send(replies, Plan(libraries=libraries))
        self._import_early(imports)
        _send(replies, Imported())

        sys.modules["__main__"] = run.module
        stand_ins = StandIns(run.namespace, load.borrowed)

        def begin_statement(place: Place) -> None:
            stand_ins.put_in()
            self.progress.begin_statement(place)

        run.on_statement, run.on_call = begin_statement, self.progress.begin_step
        run.load({setback.place: setback for setback in load.skip})
        stand_ins.put_in()
        setbacks = [replace(s, message=s.message[:1500]) for s in run.setbacks[:MOST_SETBACKS]]
        _send(replies, Loaded(setbacks, run.out_of_memory))
        return run, stand_ins

    def _import_early(self, imports: set[str]) -> None:
        """So that the time an import takes is never charged to an answer."""
        for path in sorted(imports):
            if is_among(path, self.options.libraries):
                with suppress(Exception):
                    importlib.import_module(path.rpartition(".")[0] or path)
                    importlib.import_module(path)

    def _answer(self, run: Run, ask: Ask, forbids: list[str]) -> Answered:
        tagged = []
        for number, calls in ask.cases:
            self.progress.begin_case(number)
            run.start(f"{ask.name} {number}")
            tagged.append(Answered.tag(run.outcome(ask.name, calls)))
            if run.out_of_memory:
                return Answered(tagged=tagged, ruled_out=[], out_of_memory=True)
        ruled_out = usage_of(run.answer(ask.name)).among(forbids) if forbids else []
        return Answered(tagged=tagged, ruled_out=ruled_out, out_of_memory=False)


def _serve_bench(bench: Bench, requests: BinaryIO, replies: BinaryIO) -> None:
    while request := _receive(requests, BenchRequest):
        if request.edits:
            _send(replies, bench.edits(request.edits))
        elif request.attempt:
            _send(replies, bench.attempt(request.attempt))
        elif request.pointer is not None:
            _send(replies, bench.pointer(request.pointer))
        elif request.clues:
            _send(replies, bench.clues(request.clues))


def _ask_the_model(requests: BinaryIO, replies: BinaryIO, call: ModelCall) -> Lent:
    _send(replies, Borrowing(call=call))
    return _receive(requests, Lent) or Lent(None)


def _plan(run: Run, needed: set[int], libraries: list[str]) -> Plan:
    program = run.program
    return Plan(
        libraries=libraries,
        dependencies={name: dependencies_of(name, program, run.names) for name in run.names},
        notes=notes_on(program, needed, run.permits),
        takes_shortcuts=takes_shortcuts(program, needed),
    )


def _receive(requests: BinaryIO, kind: type[T]) -> T | None:
    message = _read(requests)
    return protocol.from_judge(message, kind) if message else None


def _read(requests: BinaryIO) -> bytes:
    """The next message, or nothing at the end."""
    header = requests.read(protocol.LENGTH.size)
    return header and requests.read(protocol.LENGTH.unpack(header)[0])


def _send(stream: BinaryIO, message: object) -> None:
    stream.write(protocol.framed(protocol.as_reply(message)))
    stream.flush()
