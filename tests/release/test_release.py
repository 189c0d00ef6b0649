"""The instructor's side: audits, leaks, tailoring, revisions and stored formats."""

import re
import shutil
from textwrap import dedent

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from autograder.errors import UserError
from autograder.kit.plain import decode, encode
from autograder.model.release import Release
from autograder.release.folder import write_release
from autograder.release.lab import load_lab
from autograder.release.made_up import declared_sources
from autograder.release.pipeline import audit_exercise, draft
from autograder.release.revise import revise, same
from autograder.settings import Settings, changed
from autograder.templating import TEMPLATES
from tests.manual.pages import DOCS
from tests.support import EACH_LAB, ROOT, Released, put, rows_of, svmlab

NAME = "functional_margins"
EXERCISE = f"exercises/{NAME}.py"


@pytest.fixture
def lab(tmp_path):
    return shutil.copytree(TEMPLATES / "starter", tmp_path / "starter")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def edit_cell(lab, old, new):
    """Returns the cell's number."""
    notebook = nbformat.read(lab / "starter.ipynb", 4)
    number, cell = next((n, c) for n, c in enumerate(notebook.cells, 1) if old in c.source)
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, lab / "starter.ipynb")
    return number


def errors_of(lab):
    try:
        return "\n".join(draft(load_lab(str(lab)), 12345678).errors)
    except UserError as error:
        return str(error)


def test_the_committed_edition_is_fresh(released):
    name = "core"

    def files(folder):
        paths = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
        found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        public = decode(found.pop(f"svmkit/{name}.json"))
        for exercise in public["exercises"].values():  # what is computed varies with the processor
            del exercise["seconds"]
            exercise["cases"] = [[c["part"], c["note"], c["calls"]] for c in exercise["cases"]]
            exercise["mistakes"] = [[m["name"], m["hint"]] for m in exercise["mistakes"]]
        return found, public

    fresh, committed = files(released(name).folder / "student"), files(ROOT / "assignments" / name)
    assert fresh[0] == committed[0], "run `make assignments`"
    assert same(fresh[1], committed[1], 1e-6), "run `make assignments`"


@pytest.mark.parametrize("name", EACH_LAB)
def test_the_sandbox_marks_every_declared_answer_as_the_audit_does(released, name, tmp_path):
    lab = released(name)
    rights, mistakes = declared_sources(load_lab(name), lab.release)
    files = {"blank.ipynb": lab.blank}
    for kind, sources in (("right", rights), ("wrong", mistakes)):
        for i in range(max(map(len, sources.values()))):
            answers = {n: list(own.values())[i] for n, own in sources.items() if i < len(own)}
            files[f"{kind}{i}.ipynb"] = lab.notebook(**answers)
    quick = put(tmp_path, {"quick.toml": "point_at_lines = false"}) / "quick.toml"
    graded = lab.grade(put(tmp_path / "class", files), tmp_path / "out", "--config", quick)
    assert graded.rows["blank"]["total"] == "0"
    assert not any(graded.lost(student) for student in graded.rows if student.startswith("right"))
    for exercise, own in mistakes.items():
        for i, mistake in enumerate(own):
            assert exercise in graded.lost(f"wrong{i}")
            assert mistake in graded.entry(f"wrong{i}", exercise)["extra_data"]["mistakes"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    # BEGIN SOLUTION", "    #BEGIN SOLUTION", "would ship the solution"),
        ("    # END SOLUTION", "", "needs one `# END SOLUTION`"),
        ('"b"  # SOLUTION', '"b"  # solution', "would ship"),
        ('"b"  # SOLUTION', '"b"', "nothing in this solution cell is marked"),
        ("import numpy as np", "x = 1  # SOLUTION", "outside the raw"),
        ("import numpy as np", "# ignore the warning\nimport numpy as np", "would drop"),
        ("import numpy as np", '""" # BEGIN TEST CONFIG\nhiden: true\n"""', "test cells"),
        (
            "import numpy as np",
            '""" # BEGIN TEST CONFIG\nfailure_message: a "b"\n"""',
            "test cells",
        ),
        ("name: negative_margin", f"name: {NAME}", "second question"),
        ("manual: true", "manaul: true", "Did you mean 'manual'"),
        ("# BEGIN QUESTION\nname: why", "#BEGIN QUESTION\nname: why", "must be a raw cell"),
    ],
)
def test_what_otter_would_pass_over_stops_the_release_and_names_the_cell(lab, old, new, message):
    number = edit_cell(lab, old, new)
    assert any(
        f"cell {number}: " in line and message in line for line in errors_of(lab).split("\n")
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    return X @ w + b", "    return y * (X @ w + b)", "labels_ignored gets full marks"),
        ("np.dot(w, x) + b", "np.dot(w, x) - b", "with_a_loop loses marks"),
        (
            "@exercise.right",
            "@exercise.judge\ndef j(got, case): pass\n@exercise.right",
            "all zeros earns 2",
        ),
        (
            "@exercise.right",
            "@exercise.judge\ndef j(got, case): got[2]\n@exercise.right",
            "judge raises",
        ),
        ("public=n == 4", "public=True", "has no hidden case"),
        ('mistake("The label multiplies the whole score, b included.")', "mistake", "needs a hint"),
        (
            "@exercise.right",
            "@exercise.judge\ndef j(got, case): return False\n@exercise.right",
            "raises Wrong",
        ),
        ("rng.uniform(1, 2)", "rng.unifrom(1, 2)", "unifrom"),
        ("public=True", "public=True, part='al cases'", "Did you mean 'all cases'"),
    ],
)
def test_an_unfair_exercise_stops_the_release(lab, old, new, message):
    edit(lab / EXERCISE, old, new)
    assert message in errors_of(lab)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("return y * scores", "return scores", "the notebook's solution loses marks"),
        ("import numpy as np", "import numpy as np  # 12345678", "holds the seed"),
        ("import numpy as np", "import numpy as np, svm_reference", "an import of svmlab"),
        ("By the end", "Try `scores = np.dot(X, w) + b\nreturn y*scores`.", "the solution of"),
        (
            "By the end",
            "[label * (np.dot(w, x) + b) for x, label in zip(X, y, strict=True)]",
            "with_a_loop",
        ),
    ],
)
def test_a_wrong_or_leaky_notebook_stops_the_release(lab, old, new, message):
    edit_cell(lab, old, new)
    assert message in errors_of(lab)


def test_a_hidden_case_among_the_students_files_is_a_leak(lab):
    hidden = draft(load_lab(str(lab)), 12345678).release.exercises[0].cases[-1]
    put(lab, {"files/cases.json": encode(hidden.calls)})
    assert "files/cases.json holds a hidden case" in errors_of(lab)


def test_the_audit_warns_of_weak_cases(lab):
    extra = """
    @exercise.mistake("a")
    def twin(X, y, w, b): return b + X @ w
    @exercise.mistake("b")
    def only_when_large(X, y, w, b): return y * (X @ w + b) + (len(X) > 20)
    @exercise.right
    def barely(X, y, w, b): return y * (X @ w + b) + 9e-7
    """
    (lab / EXERCISE).write_text((lab / EXERCISE).read_text() + dedent(extra))
    output = svmlab("audit", lab)
    assert "labels_ignored and twin cannot be told apart" in output
    assert "only hidden cases catch only_when_large" in output
    assert "barely is within 3× of a tolerance" in output
    assert "·· | ··x" in output


def test_the_seed_fixes_the_hidden_cases_and_the_by_hand_numbers():
    def hidden(name, seed):
        cases = audit_exercise(load_lab("margins"), name, seed).exercise.cases
        return [[case.calls, case.note] for case in cases if not case.public]

    for name in ("signed_distance", "margin_by_hand"):
        assert same(hidden(name, 1), hidden(name, 1), 0)
        assert not same(hidden(name, 1), hidden(name, 2))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"limits": {"memory": 5}}, "Did you mean 'limits.memory_mb'"),
        ({"points": {NAME: -1}}, "points"),
        ({"exercises": ["functional_margin"]}, f"Did you mean '{NAME}'"),
        ({"due": "2027-03-05"}, "needs a time zone"),
        ({"timezone": "Europe/Pariss"}, "Did you mean 'Europe/Paris'"),
    ],
)
def test_a_bad_setting_is_named(lab, given, message):
    with pytest.raises(UserError, match=message):
        draft(load_lab(str(lab)), 0, changed(Settings(), given, "c.toml"))


def test_a_mistake_is_corrected_after_the_deadline(lab, tmp_path):
    release, out, good = (
        tmp_path / "release",
        tmp_path / "out",
        (lab / "exercises/choices.py").read_text(),
    )
    put(lab, {"exercises/choices.py": good.replace('right="b"', 'right="c"')})
    edit_cell(lab, '"b"  #', '"c"  #')
    svmlab("release", lab, "--out", release)
    first, stored = Released(release), (release / "autograder.zip").read_bytes()
    folder = put(
        tmp_path / "class", {"al.ipynb": first.notebook(negative_margin="negative_margin = 'b'")}
    )
    put(out, {"marks.csv": f"student,question,mark,reason\nal,why_scale,1.5,\nal,{NAME},1,copied"})
    assert first.grade(folder, out).rows["al"]["total"] == "2.5"

    put(lab, {"exercises/choices.py": good})
    edit_cell(lab, '"c"  #', '"b"  #')
    assert "already holds a release" in svmlab("release", lab, "--out", release, code=1)
    assert "Changed: negative_margin" in svmlab("release", lab, "--out", release, "--revise")
    assert (release / "private/revision-1/autograder.zip").read_bytes() == stored
    assert (
        Released(release).release.exercises[0].cases[-1].b == first.release.exercises[0].cases[-1].b
    )
    assert first.grade(folder, out).rows["al"]["total"] == "3.5"
    ((*moved, _when),) = (row.values() for row in rows_of(out / "changes.csv"))
    assert moved == [
        "al", "", "negative_margin", "0", "1", "the exercise was corrected", "2.5", "3.5"
    ]  # fmt: skip

    put(tmp_path, {"c.toml": f'drop = ["{NAME}"]'})
    svmlab("release", lab, "--out", release, "--revise", "--config", tmp_path / "c.toml")
    row = first.grade(folder, out).rows["al"]
    assert (row["total"], row["possible"]) == ("2.5", "3")
    assert rows_of(out / "changes.csv")[0]["why"] == "the exercise was dropped"


def test_a_revision_keeps_earlier_tailoring_and_what_students_were_asked():
    first = changed(Settings(), {"drop": ["a"], "points": {"b": 10}}, "")
    second = changed(first, {"drop": ["c"], "points": {"d": 3}}, "")
    assert (second.drop, second.points) == (["a", "c"], {"b": 10, "d": 3})

    def release(name, seed):
        exercise = audit_exercise(load_lab("margins"), name, seed).exercise
        return Release(
            name="margins", title="", seed=seed, settings=Settings(), exercises=(exercise,)
        )

    with pytest.raises(UserError, match="cannot add optimal_slack"):
        revise(release("optimal_slack", 1), release("margin_by_hand", 1))
    with pytest.raises(UserError, match="would differ from the one handed out"):
        revise(release("margin_by_hand", 2), release("margin_by_hand", 1))


def test_the_documented_exercise_releases_with_a_tuple_for_a_result(lab):
    source = DOCS["authors"].first_block("python")
    put(lab, {"exercises/a.py": re.sub(r"    return (.*)", r"    return \1, len(m)", source)})
    report = audit_exercise(load_lab(str(lab)), "squared_hinge", 0)
    assert (report.errors, report.warnings, list(report.frozen.mistakes)) == (
        [],
        [],
        ["not_clipped"],
    )


def released_or_stopped(lab, out):
    try:
        write_release(draft(load_lab(str(lab)), 1), out)
    except UserError as error:
        assert not out.exists()
        return str(error)
    return ""


def test_a_lab_with_data_and_a_judge_of_its_own_works_from_its_zip(lab, tmp_path):
    """The judge stands in the exercise's file, beside answers that must stay there."""
    judge = """
    import functools
    from autograder.kit.compare import close
    from ._shared import LIMITS
    @functools.cache
    def tolerance(): return LIMITS["tolerance"]
    @exercise.judge
    def judge(got, case): close(got, case.want, tolerance=tolerance())
    """
    shared = "LIMITS = {}\nLIMITS['tolerance'] = 1e-3\ndef private(): return 'SECRET'"
    (lab / EXERCISE).write_text((lab / EXERCISE).read_text() + dedent(judge))
    put(lab, {"exercises/_shared.py": shared, "files/one.txt": "1"})
    edit_cell(lab, "return y * scores", "return y * scores * np.loadtxt('files/one.txt')")
    assert released_or_stopped(lab, tmp_path / "out") == ""
    made = Released(tmp_path / "out")
    judges = b"".join(data for name, data in made.release.kit.items() if "/judges/" in name)
    assert b"functools.cache" in judges
    assert not any(word in judges for word in (b"SECRET", b"with_a_loop", b"X @ w"))

    nearly = f"def {NAME}(X, y, w, b): return y * (X @ w + b) + 1e-4"
    put(tmp_path, {"a.ipynb": made.notebook(**{NAME: nearly})})
    assert not made.grade(tmp_path / "a.ipynb", tmp_path / "results").lost("a")


@pytest.mark.parametrize(
    ("drawing", "error"),
    [("answer(1)", "TypeError"), (r"plots.plt.title(r'$\frac$')", "ValueError")],
)
def test_a_picture_that_raises_stops_the_release(lab, tmp_path, drawing, error):
    module = "from autograder.authoring import plots\n@plots.picture\ndef draw(answer): " + drawing
    put(lab, {"my_pictures.py": module})
    notebook = nbformat.read(lab / "starter.ipynb", 4)
    notebook.cells.append(new_code_cell(f"import my_pictures\nmy_pictures.draw({NAME})"))
    nbformat.write(notebook, lab / "starter.ipynb")
    problem = released_or_stopped(lab, tmp_path / "out")
    assert re.search(
        rf"solved notebook fails: cell \d+, `import my_pictures`, raises {error}", problem
    )


def test_a_secret_judge_never_reaches_students(lab):
    judges = """
    from autograder.authoring import Wrong, number
    def form(got, case): number(got)
    def secret(got, case):
        if number(got) != 42: raise Wrong("No.")
    """
    exercise = """
    from autograder.authoring import Answer, Case
    from ..judges.both import form, secret
    def negative_margin(case): return 42
    exercise = Answer(negative_margin, 1)
    exercise.cases(lambda rng: [Case()])
    exercise.format(form)
    exercise.judge(secret)
    """
    put(lab, {"judges/both.py": dedent(judges), "exercises/choices.py": dedent(exercise)})
    edit_cell(lab, '"b"  #', "42  #")
    assert "holds the secret judge of negative_margin" in errors_of(lab)
