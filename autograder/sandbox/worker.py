"""Inside the confinement: load one notebook, then answer calls. Replies are length-prefixed."""

import importlib
import struct
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, BinaryIO

from ..kit.libraries import is_among
from ..kit.plain import decode, encode
from . import outline
from .options import Options
from .program import Program
from .seeding import fixed_entropy
from .session import Session

LENGTH = struct.Struct("<I")
IPYTHON = "IPython.core.inputtransformer2"
# Slow imports that the server takes over once a notebook wants them. The list is fixed, so that no
# notebook chooses what the unconfined server runs.
PRELOADABLE = {
    name: [name]
    for name in (
        IPYTHON, "cvxpy", "matplotlib.pyplot", "pandas", "scipy.linalg", "scipy.optimize",
        "scipy.sparse", "scipy.spatial.distance", "scipy.special", "scipy.stats", "sklearn.metrics",
        "sklearn.model_selection", "sklearn.preprocessing", "sklearn.svm", "sympy", "tqdm",
    )
} | {"cvxopt": ["cvxopt.coneprog", "cvxopt.misc", "cvxopt.cholmod"]}  # fmt: skip


@dataclass
class Serving:
    options: Options
    released: set[str]
    # Shared with the judge, which times each step: [a counter, the statement or case in hand].
    progress: "memoryview[int]"

    def warm_up(self) -> None:
        """Fill the caches that every worker would otherwise fill for itself."""
        program = Program([(1, "import numpy as np\ndef f(): return np.unique(np.ones(2))")])
        session = Session(program, ["numpy"])
        for i in program.needed(["f"]):
            session.run(i)
        outline.about(program, {"f": []})
        outline.notes(program, [], session.permits)
        decode(encode(vars(session.outcome("f", [[]]))))

    def serve(self, fd: int) -> None:
        with open(fd, "rb") as requests, open(fd, "wb", closefd=False) as replies, fixed_entropy():
            session = self._load(_receive(requests), replies)
            session.on_call = self._tick
            while True:
                for name, cases in _receive(requests):
                    _send(replies, self._answer(session, name, cases))

    def _load(self, request: dict[str, Any], replies: BinaryIO) -> Session:
        had_ipython = IPYTHON in sys.modules
        program = Program(request["cells"], self.released)
        session = Session(program, [*self.options.libraries, *request["modules"]])
        needed = program.needed(request["answers"])
        imports = {
            path for i in needed for path in program.names[i].imports if session.permits(path)
        }
        words = {word for i in needed for word in program.names[i].words}
        tops = {path.partition(".")[0] for path in imports}
        wanted = [
            m for m in PRELOADABLE if m.partition(".")[0] in tops and {*m.split(".")} <= words
        ]
        about = outline.about(program, request["answers"])
        _send(replies, {
            "about": {name: asdict(facts) for name, facts in about.items()},
            "notes": outline.notes(program, needed, session.permits),
            "preload": wanted + [IPYTHON] * (IPYTHON in sys.modules and not had_ipython),
        })  # fmt: skip
        # Now, so that the time an import takes is never charged to an answer.
        for path in sorted(imports):
            if is_among(path, self.options.libraries):
                with suppress(Exception):
                    importlib.import_module(path.rpartition(".")[0] or path)
                    importlib.import_module(path)
        _send(replies, None)
        sys.modules["__main__"] = session.module
        skip = dict(request["skip"])
        for i in needed:
            self.progress[1] = i
            self._tick()
            statement = program.statements[i]
            if i in skip:
                session.failed(statement, f"{program.place(statement)}\n{skip[i]}")
            else:
                session.run(i)
            if session.out_of_memory:
                break
        problems = [problem[:1500] for problem in session.problems[: outline.MOST_NOTES]]
        _send(replies, {"problems": problems, "out_of_memory": session.out_of_memory})
        return session

    def _answer(self, session: Session, name: str, cases: list[Any]) -> dict[str, Any]:
        outcomes = []
        for number, calls in cases:
            self.progress[1] = number
            session.start(f"{name} {number}")
            outcomes.append(vars(session.outcome(name, calls)))
            if session.out_of_memory:
                break
        return {"outcomes": outcomes, "out_of_memory": session.out_of_memory}

    def _tick(self) -> None:
        self.progress[0] += 1


def _receive(requests: BinaryIO) -> Any:
    return decode(requests.read(LENGTH.unpack(requests.read(LENGTH.size))[0]))


def _send(replies: BinaryIO, reply: Any) -> None:
    data = encode(reply)
    replies.write(LENGTH.pack(len(data)) + data)
    replies.flush()
