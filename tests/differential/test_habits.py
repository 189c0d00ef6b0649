"""The generator of sessions keeps its own promises."""

import re

from tests.differential.habits import WEIGHTS, session


def test_a_seed_decides_the_session():
    assert session(7) == session(7)
    assert session(7) != session(8)


def test_every_habit_makes_a_well_formed_session():
    for seed, habit in enumerate(WEIGHTS):
        made = session(seed, including=habit)
        assert habit in made.habits
        assert 2 <= len(made.habits) <= 6
        ran = [made.cells[run] for run in made.runs if isinstance(run, int)]
        assert all(cell.kind == "code" for cell in ran)
        assert any(cell.source.startswith("grader.check") for cell in ran)
        texts = [*made.runs, *made.files.values(), *(cell.source for cell in made.cells)]
        blanks = set(re.findall(r"<(\w+)>", " ".join(t for t in texts if isinstance(t, str))))
        assert blanks <= {"hr"}, habit  # an HTML tag that one student displays
