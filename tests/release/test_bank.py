"""Homework composed from several labs, and labs with questions left out."""

import re
import shutil
import zipfile

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.cli import main
from autograder.errors import UserError
from autograder.release import homework, prose
from autograder.release.assignment import compose
from autograder.release.lab import built_in_labs, load_lab
from autograder.release.markup import Section
from autograder.settings import Settings, changed
from autograder.templating import TEMPLATES
from tests.release import selections
from tests.release.selections import bank, homework_of, lab_named, undefined
from tests.support import Released, put

NO_LAWS = shutil.ignore_patterns("laws")


@pytest.fixture(autouse=True)
def labs_loaded_once(monkeypatch):
    def load(name):
        return lab_named(name) if name in built_in_labs() else load_lab(name)

    monkeypatch.setattr(homework, "load_lab", load)


def composed(paths, folder=TEMPLATES, **settings):
    source = homework_of(paths, folder)
    return compose(source, changed(source.settings, settings, ""))


def sources(assignment, kind="markdown"):
    """Without the model answers and the reasoning."""
    groups = [i.cells if isinstance(i, Section) else [i] for i in assignment.contents]
    found = [cell.source for group in groups for cell in group if cell.cell_type == kind]
    private = [cell.source for section in assignment.sections for cell in section.reasoning]
    return [text for text in found if text not in private]


def text_of(assignment, kind="markdown"):
    return "\n".join(sources(assignment, kind))


def own_lab(folder, name, *cells, files=()):
    """The starter, which has no markup for the bank, with its questions named after it."""
    lab = shutil.copytree(TEMPLATES / "starter", folder / name, ignore=NO_LAWS)
    for path in [lab / "starter.ipynb", *lab.glob("exercises/*.py")]:
        path.write_text(
            re.sub(r"(functional_margins|negative_margin)", rf"{name}_\1", path.read_text())
        )
    notebook = nbformat.read(lab / "starter.ipynb", 4)
    notebook.cells[2:2] = cells
    (lab / "starter.ipynb").unlink()
    nbformat.write(notebook, lab / f"{name}.ipynb")
    return put(lab, dict(files))


def command(*args, code=0):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def test_core_reads_as_one_homework():
    core = homework.load_source("core")
    assignment = compose(core, core.settings)
    text = text_of(assignment)
    assert undefined(sources(assignment)) == []
    assert re.findall(r"(?m)^# .*", text) == ["# Support vector machines: the core"]
    assert re.findall(r"(?m)^## (\d+)\. ", text) == [str(n) for n in range(1, 11)]
    assert "in about three hours" in text
    assert text.count(r"\xi_i \ge 0.$$") == 2  # the problem, and the slack's two constraints
    assert text.count("**Notation.**") == 1
    assert sum("import numpy" in code for code in sources(assignment, "code")) == 1
    assert "practice_pictures.py" not in assignment.files


def test_no_symbol_is_undefined():
    alone = [selections.releasable([path]) for path in bank()]
    for paths in [*alone, *map(selections.selection, range(8))]:
        assert undefined(sources(composed(paths))) == [], paths
    assert undefined([r"Maximise $D(\alpha)$."])


@pytest.mark.parametrize("name", built_in_labs())
def test_a_whole_lab_keeps_its_story_and_every_cell_but_its_recaps(name):
    lab = lab_named(name)
    assignment = compose(lab, Settings())
    master = nbformat.read(lab.master, 4).cells
    assert sources(assignment, "code") == [c.source for c in master if c.cell_type == "code"]
    assert re.findall(r"(?m)^## .*", text_of(assignment)) == re.findall(
        r"(?m)^## .*", "\n".join(cell.source for cell in master)
    )
    assert "<!--" not in text_of(assignment)


def test_a_tailored_lab_follows_what_was_chosen():
    assignment = compose(lab_named("duality"), Settings(exercises=["check_kkt", "dual_qp"]))
    text = text_of(assignment)
    assert assignment.exercises == ["dual_qp", "check_kkt"]
    assert re.findall(r"(?m)^- .*", sources(assignment)[0]) == [
        "- write the dual as a quadratic program;",
        "- check any solver's answer with the KKT conditions.",
    ]
    assert "in about 40 minutes" in text
    assert re.findall(r"(?m)^## (\d)", text) == list("12345")
    assert undefined(sources(assignment)[1:]) == []

    text = text_of(compose(lab_named("practice"), Settings(exercises=["one_vs_one"])))
    assert re.findall(r"(?m)^## .*", text) == ["## 1. After training"]


@pytest.mark.parametrize("solvers", [(), ("scipy",), ("cvxpy",), ("cvxopt",), ("cvxopt", "scipy")])
def test_only_permitted_libraries_are_suggested(solvers):
    text = text_of(compose(lab_named("duality"), Settings(libraries=("numpy", *solvers))))
    assert set(re.findall(r"cvxopt|cvxpy|scipy", text)) == set(solvers)
    assert ("Route" in text) == bool(solvers)


def test_the_order_is_the_lists_and_a_picture_waits_for_all_that_it_draws():
    names = ["check_kkt", "recover_bias", "solve_dual", "recover_weights"]
    assignment = composed([f"duality/{name}" for name in names])
    assert assignment.exercises == names
    assert "three_kinds(" in sources(assignment, "code")[-1]
    assert "kkt_of_your_solver" not in text_of(assignment, "code")


def test_a_lab_without_markup_brings_all_above_and_the_data_that_is_read(tmp_path):
    cells = [
        new_markdown_cell("## 7. Terms\n\nA *zorb* is a point."),
        new_code_cell("open('files/a.txt')"),
    ]
    lab = own_lab(tmp_path, "a", *cells, files={f"files/{n}.txt": n for n in "abc"})
    notebook = nbformat.read(lab / "a.ipynb", 4)
    notebook.cells[0].source += "\n\nEvery $x$ is a row."
    notebook.cells.append(new_code_cell("open('files/b.txt')"))
    nbformat.write(notebook, lab / "a.ipynb")
    assignment = composed(["a/a_negative_margin"], tmp_path)
    text = text_of(assignment)
    assert "Every $x$ is a row.\n### Terms\n\nA *zorb*" in text
    assert "My lab" not in text
    assert text.count("By the end") == 1
    assert list(assignment.files) == ["files/a.txt", "files/c.txt"]


def test_a_passage_that_two_labs_have_word_for_word_comes_once(tmp_path):
    for name in "ab":
        own_lab(tmp_path, name, new_markdown_cell("A *zorb* is a point."))
    assignment = composed(["a/a_negative_margin", "b/b_negative_margin"], tmp_path)
    assert text_of(assignment).count("zorb") == 1


def test_modules_of_one_name_are_set_apart(tmp_path):
    for name in "ab":
        cell = new_code_cell("import my_pictures as pictures\npictures.draw()")
        own_lab(tmp_path, name, cell, files={"my_pictures.py": f"def draw(): return {name!r}"})
    assignment = composed(["a/a_negative_margin", "b/b_negative_margin"], tmp_path)
    assert assignment.files["b_my_pictures.py"].endswith(b"'b'")
    assert assignment.files["my_pictures.py"].endswith(b"'a'")
    assert "import my_pictures\nmy_pictures.draw()" in sources(assignment, "code")
    assert "import b_my_pictures\nb_my_pictures.draw()" in sources(assignment, "code")


def test_data_or_a_name_that_two_labs_give_different_meanings_is_refused(tmp_path):
    paths = ["a/a_functional_margins", "b/b_negative_margin"]
    for name in "ab":
        own_lab(tmp_path / "data", name, files={"files/x.csv": name})
    with pytest.raises(UserError, match=r"different files named files/x\.csv"):
        composed(paths, tmp_path / "data")
    own_lab(tmp_path, "a")
    own_lab(tmp_path, "b", new_code_cell("import scipy as np"))
    with pytest.raises(UserError, match="b gives `np` another meaning, while a still needs"):
        composed(paths, tmp_path)


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        ([], "needs a list such as"),
        (["margins/signed_distnce"], "Did you mean 'margins/signed_distance'"),
        (["rbf_proof"], "lab/name.* Did you mean 'kernels/rbf_proof'"),
        (["margin/pegasos"], "Did you mean 'margins'"),
        (["margins/pegasos"] * 2, "have one name"),
        (["margins/why_easy_points"], "at least one autograded"),
        (["margins/pegasos", "mine/margins/margins_negative_margin"], "need different names"),
    ],
)
def test_a_bad_list_is_named(paths, message, tmp_path):
    own_lab(tmp_path / "mine", "margins")
    with pytest.raises(UserError, match=message):
        composed(paths, tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- uses: zorb -->", "Unknown term 'zorb'"),
        ("<!-- if: why_scael -->x<!-- end -->", "Did you mean 'why_scale'"),
        ("<!-- if: why_scale -->x", "needs an <!-- end -->"),
    ],
)
def test_bad_markup_is_named(text, message, tmp_path):
    lab = own_lab(tmp_path, "a", new_markdown_cell(text))
    with pytest.raises(UserError, match=message):
        compose(load_lab(str(lab)), Settings())


def test_an_option_that_the_check_would_refuse_is_pointed_out(tmp_path):
    lab = own_lab(tmp_path, "a")
    assert not list(compose(load_lab(str(lab)), Settings()).warnings)
    notebook = nbformat.read(lab / "a.ipynb", 4)
    next(cell for cell in notebook.cells if "**(b)**" in cell.source).source += "\n- **(e)** lost"
    nbformat.write(notebook, lab / "a.ipynb")
    assert "offers (e)" in next(compose(load_lab(str(lab)), Settings()).warnings)


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(1, "5 minutes"), (53, "an hour"), (95, "an hour and a half"), (155, "two and a half hours")],
)
def test_durations(minutes, words):
    assert prose.duration(minutes) == words


def test_a_revision_applies_what_changed_in_the_file_and_keeps_what_a_config_added(tmp_path):
    put(tmp_path, {"then.toml": 'title = "A"\ndue = "1"\n[points]\na = 1\nb = 2'})
    released = Settings(title="By config", due="1", drop=["d"], points={"a": 1, "b": 2, "c": 3})
    now = homework.Homework("hw", tmp_path / "hw.toml", b'title = "A"\ndue = "2"\n[points]\na = 5')
    assert now.revised(released, tmp_path / "then.toml") == Settings(
        title="By config", due="2", drop=["d"], points={"a": 5, "c": 3}
    )


def test_the_commands(tmp_path):
    listing = command("bank")
    assert re.search(r"kernels/rbf_proof +A proof that RBF is a kernel +5 +25 ", listing)
    assert all(path in listing for path in bank())
    assert "a/why_scale" in command("bank", own_lab(tmp_path, "a"))
    assert "The audit passed" in command("audit", "core", "--only", "optimal_slack", "--draws", 0)
    twice = ["--from", "margins", "--from", "kernels"]
    assert "only once" in command("new", tmp_path / "b", *twice, code=1)
    assert not (tmp_path / "b").exists()


def test_a_homework_is_released_graded_and_revised(tmp_path):
    own_lab(tmp_path, "mine")
    listed = ["duality/doubled_features", "mine/why_scale", "mine/mine_functional_margins"]
    points = '[points]\n"mine/mine_functional_margins" = 5'
    recipe, out = tmp_path / "hw1.toml", tmp_path / "hw1"
    recipe.write_text(f"exercises = {listed!r}\n{points}")
    command("release", recipe, "--out", out)
    first = Released(out)
    with zipfile.ZipFile(out / "hw1-student.zip") as download:
        assert "pip install -r requirements.txt" in download.read("README.md").decode()
        assert {"hw1.ipynb", "svmkit/hw1.json", "duality_pictures.py"} <= set(download.namelist())
    wrong = first.notebook(doubled_features="doubled_features = 'a'")
    folder = put(tmp_path / "class", {"al.ipynb": wrong, "bo.ipynb": first.blank})
    graded = first.grade(folder, tmp_path / "results")
    assert graded.lost("al") == {"doubled_features"}
    assert [graded.rows["al"][key] for key in ("mine_functional_margins", "possible")] == ["5", "8"]

    recipe.write_text(f"exercises = {listed[1:]!r}\n{points}")
    output = command("release", recipe, "--out", out, "--revise")
    assert "Dropped: doubled_features" in output
    assert "Changed" not in output
    assert "duality_pictures.py" in Released(out).release.kit  # students' notebooks import it
    graded = first.grade(folder, tmp_path / "results")
    assert (graded.lost("al"), graded.rows["al"]["possible"]) == (set(), "7")


def test_selections_run_in_a_real_kernel():
    """`python -m tests.release.selections` does this for the whole bank."""
    with selections.kernel() as client:
        for paths in (
            ["duality/recover_weights", "kernels/cubic_features"],
            ["practice/kernel_ridge", "margins/slack_of_one"],
        ):
            assert selections.problems_of(paths, client) == []
