"""marks.csv as a view: the TA's own file, with the rows that the record has more to say about."""

from collections.abc import Iterator

from ..course.entering import same_text, says
from ..course.settling import Settled
from ..course.sheet import HEADER, NOTE, REF, Base, Entry, Sheet
from ..course.student import Student
from ..model.grade import TOTAL, ManualMark, Score, Wait, in_force
from ..model.result import Status
from ..tables import DOUBTFUL, Row, as_cell, key, write_rows

HOW = "To confirm, change the mark or clear this cell."
TEXTS = ("comment", "reason")
OF_THE_MARK = ("mark", "out of", *TEXTS, NOTE, REF)  # the columns that may be rewritten
Cells = dict[str, str]  # by the column's name


def marks_sheet(settled: Settled, *, with_refs: bool = False) -> bytes:
    """A sheet that lacks our last two columns gains them only if a row has to be rewritten."""
    sheet, students = settled.sheet, {student.id: student for student in settled.students}
    present = {(entry.student, entry.question) for entry in sheet.entries} if sheet else set()
    wanted: dict[str, list[Cells]] = {question: [] for question in settled.room.maxima}
    for student in settled.students:
        for question in _in_question(student):
            if (student.id, question) not in present and _needs_row(student, question):
                wanted[question].append(_cells(student, question))
    added = [cells for rows in wanted.values() for cells in rows]
    if sheet is None:
        rows = [HEADER, *([cells[name] for name in HEADER] for cells in added)]
        return ("\ufeff" + write_rows(rows, ",")).encode(errors="replace")

    table, header = sheet.table, sheet.table.header
    current = [
        e for e in _shown(sheet) if e.student in students and e.question in settled.room.maxima
    ]
    outdated = {e.row for e in current if _is_outdated(sheet, e, students[e.student])}
    changed: dict[Row, list[str]] = {}
    if outdated or with_refs or any(cells["mark"] for cells in added):
        lacking = [name for name in OF_THE_MARK if table.column(name) is None]
        if lacking:
            header = changed[table.heading] = header + lacking
            changed |= {row: row.cells + [""] * len(lacking) for row in table.rows}
    by_key = {key(name): name for name in HEADER}
    names = [by_key.get(key(cell), "") for cell in header]
    for entry in current if REF in names else ():
        student = students[entry.student]
        if entry.row in outdated or (entry.note, entry.ref) != _note_and_ref(
            student, entry.question
        ):
            cells = _fitted(sheet, _cells(student, entry.question), entry)
            ours = OF_THE_MARK if entry.row in outdated else (NOTE, REF)
            row = zip(names, changed.get(entry.row, entry.row.cells), strict=True)
            changed[entry.row] = [cells[name] if name in ours else cell for name, cell in row]
    if not (changed or added):
        return sheet.data
    added = [_fitted(sheet, cells, None) for cells in added]
    return table.rewritten(changed, [[cells.get(name, "") for name in names] for cells in added])


def _fitted(sheet: Sheet, cells: Cells, entry: Entry | None) -> Cells:
    """In an unknown code page, the TA's own bytes stay, and no letter of ours is a guess."""
    if sheet.table.can_take_any_text:
        return cells
    fitted = {name: DOUBTFUL.sub("?", cells[name]) for name in TEXTS}
    for name, column in ((name, sheet.table.column(name)) for name in TEXTS):
        if entry and column is not None and same_text(sheet, entry.row[column], cells[name]):
            fitted[name] = entry.row.cells[column]
    return cells | fitted


def _shown(sheet: Sheet) -> Iterator[Entry]:
    """Where the TA added a row of their own, the blank one that we offered stays blank."""
    filled = {(entry.student, entry.question) for entry in sheet.entries if not entry.is_blank}
    for entry in sheet.entries:
        if not entry.is_blank or (entry.student, entry.question) not in filled:
            yield entry


def _own_mark(student: Student, question: str, score: Score) -> ManualMark | None:
    return in_force([mark for mark in student.marks if mark.question == question], score.subject)


def _in_question(student: Student) -> set[str]:
    """The questions that may need a row."""
    marked = {mark.question for mark in student.marks}
    names = {name for name, score in student.grade.scores.items() if score.wait or name in marked}
    return names | {TOTAL}


def _needs_row(student: Student, question: str) -> bool:
    grade, score = student.grade, student.grade.score(question)
    mark = _own_mark(student, question, score)
    if mark and (mark.points is not None or mark.comment or mark.disputed):
        return True
    if question == TOTAL:  # nothing could be run, and only a TA can say what counts
        is_held = grade.status is Status.NEEDS_REVIEW
        return is_held and all(s.points is None and not s.wait for s in grade.scores.values())
    return score.wait is not None and all(student.id < partner for partner in student.partners)


def _is_outdated(sheet: Sheet, entry: Entry, student: Student) -> bool:
    score = student.grade.score(entry.question)
    if entry.out_of is not None and abs(entry.out_of - score.subject.out_of) > 1e-3:
        return True
    if score.wait is Wait.DISPUTED and entry.note is None:
        return True
    mark = _own_mark(student, entry.question, score)
    if mark and sheet.table.can_take_any_text and _has_lost_letters(entry, mark):
        return True
    return not says(sheet, entry, mark)


def _has_lost_letters(entry: Entry, mark: ManualMark) -> bool:
    return (entry.comment + entry.reason).count("?") > (mark.comment + mark.reason).count("?")


def _cells(student: Student, question: str) -> Cells:
    score = student.grade.score(question)
    mark = _own_mark(student, question, score)
    note, ref = _note_and_ref(student, question)
    values = {
        "student": student.id,
        "name": student.name,
        "question": question,
        "mark": mark and mark.points,
        "out of": float(score.subject.out_of),
        "comment": mark and mark.comment,
        "reason": mark and mark.reason,
        NOTE: note,
        REF: ref,
    }
    return {name: as_cell(value) for name, value in values.items()}


def _note_and_ref(student: Student, question: str) -> tuple[str, str]:
    score = student.grade.score(question)
    mark = _own_mark(student, question, score)
    note = _note(student, score) if mark == score.mark else ""
    return note, Base(score.subject.answer, mark, bool(note)).ref(student.id, question)


def _note(student: Student, score: Score) -> str:
    if (mark := score.mark) is None or not score.is_returned:
        return ""
    if score.wait is Wait.RESCALED:
        return f"This was given out of {mark.out_of:g}. {HOW}"
    if score.wait is Wait.CHANGED:
        return f"The answer has changed since this was given. {HOW}"
    if score.wait is Wait.REVISED:
        return f"The release has changed something that the answer rests on. {HOW}"
    earlier = [m for m in student.marks if m.question == mark.question and m.id < mark.id]
    other = in_force(earlier, score.subject)
    if other is None or other.points is None:
        return f"This is in dispute. {HOW}"
    return f"This disagrees with the {other.points:g} given by {other.marker}. {HOW}"
