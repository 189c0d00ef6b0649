"""Grade one submission. The CLI, pytest, otter, Gradescope and Dask all come through here."""

import importlib.util
import traceback
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import UserError
from ..intake.archives import Refused, read_all, unpacked
from ..intake.choosing import Unclear, find_notebook
from ..intake.lms import Submission
from ..intake.notebooks import Notebook
from ..kit.calls import Outcome
from ..sandbox import canary
from ..sandbox.client import Sandbox
from ..sandbox.driver import Batch, Driver
from ..sandbox.options import Options, best_mode
from ..sandbox.watch import OutOfBudget, SandboxFault
from ..settings import Limits, Settings
from ..stored import Release
from .marking import Evidence, result_from
from .result import FAULT, NOT_GRADED, REVIEW, Result

MB = 1 << 20
HOW_TO_PROCEED = (
    "Grade on Linux 5.13+ with Landlock, in WSL2, or in a container (docs/container.md). "
    "For notebooks that you trust completely, pass --unconfined. `svmlab doctor` says more."
)


@dataclass
class Job:
    """What every submission of a batch is graded under."""

    release: Release
    unconfined: bool = False
    private: list[Path] = field(default_factory=list)  # files that the canary must fail to read


def sandbox_for(
    settings: Settings, cells: list[str], kit: dict[str, bytes], *, unconfined: bool
) -> Sandbox:
    limits = settings.limits
    sizes = (int(mb * MB) for mb in (limits.memory_mb, limits.scratch_mb, limits.reply_mb))
    mode = "none" if unconfined else best_mode()
    if mode == "none" and not unconfined:
        raise UserError(f"This machine cannot confine student code. {HOW_TO_PROCEED}")
    return Sandbox(Options(mode, settings.libraries, cells, *sizes), kit)


def missing_libraries(libraries: Iterable[str]) -> list[str]:
    return [name for name in libraries if not importlib.util.find_spec(name)]


def files_of(submission: Submission, limits: Limits) -> dict[str, bytes] | Result:
    """The submission's bytes, or the Result that says why they cannot be had."""
    if submission.problem:
        return Result(REVIEW, submission.problem)
    try:
        return read_all(submission.entries, limits.notebook_mb * MB, limits.unzipped_mb * MB)
    except Refused as refused:
        return Result(NOT_GRADED, str(refused))


class Examiner:
    """Holds one warm sandbox. Raises UserError if grading here would be unsafe or unfair."""

    def __init__(self, job: Job) -> None:
        self.job, self.release = job, job.release
        if missing := missing_libraries(self.release.settings.libraries):
            raise UserError(
                f"The lab permits {', '.join(missing)}, which this machine lacks. Install it, or "
                "students who used it would lose marks."
            )
        self.sandbox: Sandbox | None = self._start()
        self.public, self.hidden = self._batches(public=True), self._batches(public=False)

    def __enter__(self) -> "Examiner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if sandbox := self.sandbox:
            self.sandbox = None
            sandbox.close()

    def grade(self, files: dict[str, bytes] | Result) -> Result:
        if isinstance(files, Result):
            return files
        try:
            return result_from(self.release, self.examine(files))
        except Unclear as refused:
            return Result(REVIEW, str(refused))
        except Refused as refused:
            return Result(NOT_GRADED, str(refused))
        except Exception as error:
            self.close()  # it may be the cause, so the next submission gets a new one
            reason = str(error) if isinstance(error, SandboxFault) else repr(error)
            return Result(FAULT, reason[:300], details=traceback.format_exc())

    def examine(self, files: dict[str, bytes]) -> Evidence:
        """Run the notebook on every public case, and only then on the hidden ones."""
        release, limits = self.release, self.release.settings.limits
        files = unpacked(files, limits.notebook_mb * MB, limits.unzipped_mb * MB)
        names = [exercise.name for exercise in release.exercises]
        notebook = find_notebook(files, release.lab, names, release.cells)
        outcomes: dict[str, dict[int, Outcome]] = {name: {} for name in names}
        with closing(self._driver(notebook)) as driver, suppress(OutOfBudget):
            for batches in (self.public, self.hidden):
                for batch, found in driver.run(batches):
                    outcomes[batch.name] |= found
        unfinished = {
            batch.name
            for batch in self.public + self.hidden
            if not driver.has_lost(batch) and not outcomes[batch.name].keys() & batch.numbers
        }
        notes = [*(driver.problems or ()), *driver.plan.notes]
        return Evidence(notebook, outcomes, driver.plan.about, notes, unfinished)

    def _driver(self, notebook: Notebook) -> Driver:
        release, limits = self.release, self.release.settings.limits
        self.sandbox = self.sandbox or self._start()
        data = {name: content for name, content in release.kit.items() if name.startswith("files/")}
        # Pictures may wrap a ready-made SVM, so an answer that leans on them goes to the TA.
        pictures = [name[:-3] for name in release.kit if name.endswith("pictures.py")]
        return Driver(
            self.sandbox,
            notebook.code,
            {e.name: e.forbids + pictures * e.is_function for e in release.exercises},
            notebook.beside | data,
            ["svmkit", "IPython", *pictures],
            limits.statement_seconds,
            limits.submission_seconds,
        )

    def _batches(self, *, public: bool) -> list[Batch]:
        """One for each part, so that a fatal call costs only its own part."""
        batches = []
        for exercise in self.release.exercises:
            seconds = self.release.settings.limits.call_seconds or exercise.seconds
            for part in exercise.parts:
                cases = {
                    i: case.calls
                    for i, case in enumerate(exercise.cases)
                    if case.part == part and case.public == public
                }
                if cases:
                    batches.append(Batch.of(exercise.name, part, cases, seconds))
        return batches

    def _start(self) -> Sandbox:
        release, unconfined = self.release, self.job.unconfined
        sandbox = sandbox_for(release.settings, release.cells, release.kit, unconfined=unconfined)
        if unconfined:
            return sandbox
        try:
            faults = canary.breaches(canary.abilities(sandbox, [*self.job.private, Path(__file__)]))
            problem = f"a test worker {', '.join(faults)}" * bool(faults)
        except SandboxFault as fault:
            problem = str(fault)
        if problem:
            sandbox.close()
            raise UserError(f"Confinement failed here: {problem}. {HOW_TO_PROCEED}")
        return sandbox
