"""Compose an assignment: choose questions, from one lab or many, with all that they rest on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode

from ..course.deadlines import Deadlines
from ..declarations import Choice
from ..errors import UserError, unknown
from ..model.release import Written
from ..settings import Settings
from . import prose
from .homework import Homework
from .lab import Lab, built_in_labs, load_lab
from .layout import homework_page, lab_page
from .markup import Section, fence
from .master import Entry, Master, load_master
from .merging import merge


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What a class will be set, before any number is drawn."""

    name: str
    title: str
    settings: Settings
    source: Lab | Homework
    labs: Mapping[str, Lab]  # by question
    points: Mapping[str, float]  # of the questions whose points the settings change
    contents: list[NotebookNode | Section]
    files: Mapping[str, bytes]  # the pictures and data, as their authors wrote them
    # Once a variant has been dealt its member of each family:
    shown: Mapping[str, str] = field(default_factory=dict)  # the texts that `grader.show` gives
    needs_an_id: bool = False  # other variants have other members

    @property
    def kind(self) -> str:
        return "homework" if isinstance(self.source, Homework) else "lab"

    @property
    def sections(self) -> list[Section]:
        return [item for item in self.contents if isinstance(item, Section)]

    @property
    def exercises(self) -> list[str]:
        return [section.name for section in self.sections if not section.written_points]

    @property
    def written(self) -> list[Written]:
        return [
            _written(section, self.points.get(section.name, section.written_points))
            for section in self.sections
            if section.written_points
        ]

    @property
    def warnings(self) -> Iterator[str]:
        for section in self.sections:
            declared = self.labs[section.name].exercises.get(section.name)
            if isinstance(declared, Choice):
                for letter in sorted(set(section.letters) - set(declared.format_facts["letters"])):
                    yield f"{section.name} offers ({letter}), which its Choice lacks under `wrong`."


def compose(source: Lab | Homework, settings: Settings) -> Assignment:
    Deadlines.of(settings)  # a bad date stops the release now, and not the grading later
    if isinstance(source, Lab):
        master = load_master(source)
        listed = list(master.entries.values())
        wanted = listed if settings.exercises is None else _named(settings.exercises, listed)
        chosen = _without_dropped([entry for entry in listed if entry in wanted], listed, settings)
        title = settings.title or prose.title(master.opening) or source.name
        page, files = lab_page(master, chosen, settings.libraries), source.files()
    else:
        masters = _listed(source, settings)
        listed = list(masters)
        chosen = _without_dropped(listed, listed, settings)
        title = settings.title or source.name
        page = homework_page(title, [(masters[e], e) for e in chosen], settings.libraries)
        used = list(dict.fromkeys(masters[entry] for entry in chosen))
        files = dict(sorted({**source.handed_out, **merge(page, used)}.items()))
    return Assignment(
        name=source.name,
        title=title,
        settings=settings,
        source=source,
        labs={entry.name: entry.lab for entry in chosen},
        points=_points(settings, listed),
        contents=page.contents,
        files=files,
    )


def _listed(homework: Homework, settings: Settings) -> dict[Entry, Master]:
    """The homework's questions in order, each with its lab's notebook."""
    if not settings.exercises:
        raise UserError(
            f'{homework.path.name} needs a list such as exercises = ["margins/signed_distance"]. '
            "`svmlab bank` shows what there is."
        )
    by_spelling: dict[str, Master] = {}
    by_package: dict[str, Master] = {}  # a lab's judges are a package named after it
    listed: dict[Entry, Master] = {}
    problems = []
    for path in settings.exercises:
        folder, _, name = path.replace("\\", "/").rpartition("/")
        if not folder:
            problems.append(_needs_a_lab(name))
            continue
        if folder not in by_spelling:
            lab = homework.lab(folder)
            master = by_package.setdefault(lab.name.replace("-", "_").lower(), load_master(lab))
            if master.lab.folder != lab.folder:
                raise UserError(f"{master.lab.folder} and {lab.folder} need different names.")
            by_spelling[folder] = master
        master = by_spelling[folder]
        if name not in master.entries:
            problems.append(unknown("exercise", path, [f"{folder}/{n}" for n in master.entries]))
        elif twin := next((entry for entry in listed if entry.name == name), None):
            problems.append(f"{twin.path} and {path} have one name, so only one can be set.")
        else:
            listed[master.entries[name]] = master
    if problems:
        raise UserError("\n".join(f"{homework.path.name}: {problem}" for problem in problems))
    return listed


def _needs_a_lab(name: str) -> str:
    masters = [load_master(load_lab(lab)) for lab in built_in_labs()]
    paths = [entry.path for master in masters for entry in master.entries.values()]
    return "an exercise is written lab/name. " + unknown("exercise", name, paths)


def _named(names: Sequence[str], entries: Sequence[Entry]) -> list[Entry]:
    """Each may have its lab in front."""
    known = {entry.name: entry for entry in entries} | {entry.path: entry for entry in entries}
    keys = ["/".join(name.split("/")[-2:]) for name in names]
    if problems := [unknown("exercise", key, known) for key in keys if key not in known]:
        raise UserError("\n".join(problems))
    return [known[key] for key in keys]


def _without_dropped(wanted: list[Entry], listed: list[Entry], settings: Settings) -> list[Entry]:
    dropped = _named(settings.drop, listed)
    chosen = [entry for entry in wanted if entry not in dropped]
    if all(entry.section.written_points for entry in chosen):
        raise UserError("A release needs at least one autograded exercise.")
    return chosen


def _points(settings: Settings, listed: list[Entry]) -> dict[str, float]:
    points: dict[str, float] = {}
    named = _named(list(settings.points), listed)
    for entry, worth in zip(named, settings.points.values(), strict=True):
        if entry.section.written_points and not worth:
            raise UserError(f"{entry.name} is marked by a TA, so it needs points. Or drop it.")
        if points.setdefault(entry.name, worth) != worth:
            raise UserError(f"Points are set for both {entry.name} and {entry.path}. Use one name.")
    return points


def _written(section: Section, points: float) -> Written:
    """The prompt is the Markdown above the solution's fences, and the model answer that within."""
    blocks: list[list[str]] = [[]]
    for cell in section.cells:
        if fence(cell).endswith("SOLUTION"):
            blocks.append([])
        elif cell.cell_type == "markdown":
            blocks[-1].append(cell.source)
    prompt = "\n\n".join(blocks[0])
    model = "\n\n".join(blocks[1]) if len(blocks) > 1 else ""
    factor = points / (section.written_points or points)
    rubric = tuple(replace(item, points=round(item.points * factor, 6)) for item in section.rubric)
    return Written(name=section.name, points=points, prompt=prompt, model=model, rubric=rubric)
