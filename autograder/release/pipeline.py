"""The steps of a release, in order: compose, freeze, make the notebooks, audit, and scan."""

import copy
import secrets
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode

from ..declarations import Choice, Exercise
from ..errors import UserError
from ..files import write
from ..kit.choices import offering
from ..kit.libraries import given_modules, picture_modules
from ..kit.plain import plain
from ..kit.questions import Autograded, FunctionQuestion, SecretValue
from ..kit.runs.fast import FastRun
from ..kit.variants import variant_of
from ..model.release import Release, Written, release_id
from ..notebook.program import Program, texts_of
from ..settings import Settings
from .assignment import Assignment, compose
from .audit import Audit, audit
from .families import dealt, require_one_download, turns
from .freeze import FrozenExercise, freeze
from .handout import edition_files, kit_modules, lab_files
from .homework import Homework
from .lab import Lab, authors_error
from .leaks import find_leaks
from .markup import Section
from .models import model_files
from .notebooks import SOLUTIONS_ID, Drawn, Notebooks, code_cells, make_notebooks, sources
from .reasoning import explained
from .trials import posing_case, try_run, value_of
from .variants import as_lettered, variants_of


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A release that has been audited and scanned, and not yet written."""

    assignment: Assignment
    release: Release
    notebooks: Notebooks
    by_member: dict[str, NotebookNode]  # with variants, the solved notebook of each that is dealt
    audits: list[Audit]
    leaks: list[str]

    @property
    def errors(self) -> list[str]:
        unfair = [f"{a.exercise.label}: {error}" for a in self.audits for error in a.errors]
        return unfair + [f"Leak: {leak}." for leak in self.leaks]


@dataclass(frozen=True, kw_only=True)
class _Solved:
    """The assignment as one variant has it, with those of its exercises that were audited."""

    assignment: Assignment
    notebooks: Notebooks
    audits: dict[str, Audit]

    @property
    def exercises(self) -> tuple[Autograded, ...]:
        return tuple(report.exercise for report in self.audits.values())

    @property
    def members(self) -> str:
        labs = self.assignment.labs.values()
        return "+".join(dict.fromkeys(lab.version.member for lab in labs if lab.versions))

    @property
    def declared(self) -> dict[str, Exercise]:
        return {name: self.assignment.labs[name].exercises[name] for name in self.audits}


@dataclass(frozen=True, kw_only=True)
class _Editions:
    """Every form that the assignment takes."""

    main: _Solved  # as the solved notebook has it
    others: list[_Solved]  # for each turn of a family's members
    by_variant: dict[str, list[Autograded]]  # the questions whose numbers or letters vary
    by_member: dict[str, tuple[Autograded, ...]]  # those that a family deals

    @property
    def every(self) -> list[_Solved]:
        return [self.main, *self.others]

    @property
    def audits(self) -> list[Audit]:
        return list({a.exercise.label: a for s in self.every for a in s.audits.values()}.values())


def draft(
    source: Lab | Homework, seed: int | None = None, settings: Settings | None = None
) -> Draft:
    seed = secrets.randbits(63) if seed is None else seed
    composed = compose(source, settings or source.settings)
    editions = _editions(composed, seed)
    release, main = _release(composed, seed, editions), editions.main
    answers = [
        (solved.declared, replace(release, exercises=solved.exercises), solved.notebooks)
        for solved in editions.every
    ]
    return Draft(
        assignment=main.assignment,
        release=release,
        notebooks=main.notebooks,
        by_member={other.members: other.notebooks.solutions for other in editions.others},
        audits=editions.audits,
        leaks=find_leaks(release, main.notebooks, answers),
    )


def _editions(composed: Assignment, seed: int) -> _Editions:
    id_ = release_id(composed.name, seed)
    # The solved notebook is one student's, and its variant stands for the rest.
    shown = variant_of(SOLUTIONS_ID, id_, composed.settings.variants)
    assignment = dealt(composed, seed, shown)
    frozen = [_frozen(assignment, name, seed) for name in assignment.exercises]
    varied = _varied(assignment, frozen, seed)
    frozen = [varied[f.question.name][shown] if f.question.name in varied else f for f in frozen]
    # By question: how many members of its lab's family the variants take in turn.
    members = {name: n for name, lab in composed.labs.items() if (n := turns(composed, lab)) > 1}
    redealt = [name for name in members if name in composed.labs[name].version.exercises]
    varying = {*varied, *redealt}
    main = _solved(assignment, frozen, assignment.exercises, varying, id_)
    others = []
    for turn in range(max(members.values(), default=0)):
        other = dealt(composed, seed, turn)
        own = {name: _frozen(other, name, seed) for name in redealt}
        theirs = [own.get(f.question.name, f) for f in frozen]
        new = [name for name in redealt if turn < members[name]]
        others.append(_solved(other, theirs, new, varying, id_))
        require_one_download(main.notebooks.student, others[-1].notebooks.student)
    return _Editions(
        main=main,
        others=others,
        by_variant={name: [each.question for each in own] for name, own in varied.items()},
        by_member={
            name: tuple(other.audits[name].exercise for other in others[: members[name]])
            for name in redealt
        },
    )


def _release(composed: Assignment, seed: int, editions: _Editions) -> Release:
    main, by_variant, versions = editions.main, editions.by_variant, editions.by_member
    assignment, id_ = main.assignment, release_id(composed.name, seed)
    numbers = range(composed.settings.variants if by_variant or editions.others else 0)
    prompts = _prompts({**by_variant, **versions}) | _texts(composed, editions.others)
    cells = sources(main.notebooks.student, "code")
    frozen = [report.frozen for report in editions.audits]
    kit = _kit(assignment, frozen) | edition_files(
        assignment, main.exercises, cells=cells, prompts=prompts, versions=versions, release_id=id_
    )
    secret = {path: code for each in frozen for path, code in each.secret_modules.items()}
    for solved in editions.every:
        secret |= model_files(solved.notebooks.solutions, solved.exercises)
    return Release(
        name=assignment.name,
        title=assignment.title,
        seed=seed,
        settings=assignment.settings,
        exercises=main.exercises,
        written=tuple(assignment.written),
        variants={str(n): tuple(own[n] for own in by_variant.values()) for n in numbers},
        versions=versions,
        cells=cells,
        prose=sources(main.notebooks.student, "markdown"),
        kit=dict(sorted(kit.items())),
        judges={path: code for path, code in secret.items() if path not in kit},
    )


def audit_exercise(lab: Lab, name: str, seed: int) -> Audit:
    """One exercise alone, without the notebook."""
    lab = lab.dealt(seed)
    with _authors_code(lab, name):
        return audit(lab.exercises[name], freeze(lab, name, seed))


def _solved(
    assignment: Assignment,
    frozen: list[FrozenExercise],
    audited: Collection[str],
    varying: Collection[str],
    id_: str,
) -> _Solved:
    notebooks = _notebooks(assignment, frozen, varying, id_)
    chosen = [exercise for exercise in frozen if exercise.question.name in audited]
    audits = _audits(assignment, chosen, notebooks, _kit(assignment, frozen))
    by_name = {report.exercise.name: report for report in audits}
    return _Solved(assignment=assignment, notebooks=notebooks, audits=by_name)


def _kit(assignment: Assignment, frozen: list[FrozenExercise]) -> dict[str, bytes]:
    kit = kit_modules() | lab_files(assignment)
    for exercise in frozen:
        kit |= exercise.public_modules
    return kit


def _prompts(versions: Mapping[str, Sequence[Autograded]]) -> dict[str, list[str]]:
    """The numbers or options of each question that has its own in each version."""
    return {
        name: [posing_case(question).note for question in own]
        for name, own in versions.items()
        if isinstance(own[0], SecretValue) and own[0].prompt
    }


def _texts(composed: Assignment, others: list[_Solved]) -> dict[str, list[str]]:
    """Each text that `grader.show` gives, for each member of its own family."""
    return {
        name: [other.assignment.shown[name] for other in others[: turns(composed, lab)]]
        for lab in composed.labs.values()
        for name in lab.version.texts
        if others and name in others[0].assignment.shown
    }


def _frozen(assignment: Assignment, name: str, seed: int) -> FrozenExercise:
    lab = assignment.labs[name]
    with _authors_code(lab, name):
        frozen = freeze(lab, name, seed, assignment.points.get(name))
    if isinstance(lab.exercises[name], Choice):
        section = next(section for section in assignment.sections if section.name == name)
        return replace(frozen, question=offering(frozen.question, section.letters))
    if not isinstance(question := frozen.question, FunctionQuestion):
        return frozen
    # Nor may an answer lean on the pictures of the other labs in a homework.
    forbids = list(dict.fromkeys([*question.forbids, *picture_modules(assignment.files)]))
    return replace(frozen, question=replace(question, forbids=forbids))


def _varied(
    assignment: Assignment, frozen: list[FrozenExercise], seed: int
) -> dict[str, list[FrozenExercise]]:
    """For each question that differs between variants, its version in each."""
    count, sections = assignment.settings.variants, {s.name: s for s in assignment.sections}
    varied = {}
    for exercise in frozen:
        name = exercise.question.name
        lab, points = assignment.labs[name], assignment.points.get(name)
        with _authors_code(lab, name):
            own = variants_of(lab, sections[name], exercise, seed=seed, count=count, points=points)
        if own:
            varied[name] = own
    return varied


def _notebooks(
    assignment: Assignment, frozen: list[FrozenExercise], varied: Collection[str], id_: str
) -> Notebooks:
    questions: dict[str, Autograded | Written] = {q.name: q for q in assignment.written}
    drawn = {}
    for question in (exercise.question for exercise in frozen):
        name, lab = question.name, assignment.labs[question.name]
        questions[name] = question
        if isinstance(question, SecretValue) and question.prompt:
            with _authors_code(lab, name):
                answer = value_of(question, as_lettered(lab.exercises[name], question).reference)
            drawn[name] = Drawn(question.prompt, plain(answer), varies=name in varied)
    contents = copy.deepcopy(assignment.contents)
    for place, item in enumerate(contents):
        if isinstance(item, Section) and isinstance(asked := questions[item.name], Autograded):
            lab = assignment.labs[item.name]
            with _authors_code(lab, item.name):
                contents[place] = explained(item, lab.exercises[item.name], asked)
    return make_notebooks(replace(assignment, contents=contents), questions, drawn, id_)


def _audits(
    assignment: Assignment,
    frozen: list[FrozenExercise],
    notebooks: Notebooks,
    kit: dict[str, bytes],
) -> list[Audit]:
    released = texts_of(sources(notebooks.student, "code"))
    permitted = [*assignment.settings.libraries, *given_modules(kit)]

    def loaded(notebook: NotebookNode) -> FastRun:
        run = FastRun(Program(code_cells(notebook), released), assignment.exercises, permitted)
        run.load({})
        return run

    audits = []
    with _students_folder(kit) as folder:
        solved, untouched = loaded(notebooks.solutions), loaded(notebooks.student)
        for exercise in frozen:
            question, lab = exercise.question, assignment.labs[exercise.question.name]
            with _authors_code(lab, question.name):
                with chdir(folder):
                    trials = try_run(question, solved), try_run(question, untouched)
                declared = as_lettered(lab.exercises[question.name], question)
                audits.append(audit(declared, exercise, *trials))
    return audits


@contextmanager
def _students_folder(kit: dict[str, bytes]) -> Iterator[Path]:
    """Work among the files that a student has, and forget afterwards what was imported there."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, data in kit.items():
            write(Path(name), data)
        sys.path.append(folder)
        try:
            yield Path(folder)
        finally:
            sys.path.remove(folder)
            for name, module in list(sys.modules.items()):
                if str(getattr(module, "__dict__", {}).get("__file__")).startswith(folder):
                    del sys.modules[name]


@contextmanager
def _authors_code(lab: Lab, name: str) -> Iterator[None]:
    """Run an exercise's own code in its lab's folder, and show its errors as the author's."""
    try:
        with chdir(lab.folder):
            yield
    except UserError:
        raise
    except Exception as error:
        problem = f"{name} has a fault.\n{authors_error(error, lab.folder)}"
        if isinstance(error, AssertionError):
            problem += "\nA judge raises Wrong, and does not assert."
        raise UserError(problem) from error
