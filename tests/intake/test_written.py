"""What counts as a written answer, wherever and however the student put it."""

import base64
import json
import tracemalloc
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from autograder.intake.choosing import notebook_named
from autograder.intake.written import MOST_WRITTEN, answer_and_pictures
from autograder.kit.written import PLACEHOLDER, markers
from autograder.model.release import Release, Written
from autograder.model.result import digest
from autograder.settings import Settings

PROMPT = (
    "### Margins\n\nWhy is a large functional margin no proof of a good classifier? Say it briefly."
)
NEXT = "The next part turns to the geometric margin, which does not change when w is scaled."
START, END = markers("why")
OPENING = f"*2 points, marked by a TA.*\n\n{START}"
PROSE = ("Some words before the question.", PROMPT, OPENING, PLACEHOLDER, END, NEXT)
QUESTION = Written(name="why", points=2, prompt=PROMPT, model="")
RELEASE = Release(
    name="lab",
    title="",
    seed=0,
    settings=Settings(),
    exercises=(),
    written=(QUESTION,),
    cells=("draw()",),
    prose=PROSE,
)
ANSWER = "Scaling changes no prediction."
PICTURE, OTHER = b"\x89PNG one", b"\x89PNG two"


def read(*cells, files=None, release=RELEASE):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    data = json.dumps({"cells": [new_markdown_cell(PROSE[0]), new_code_cell("draw()"), *cells]})
    notebook = notebook_named("lab.ipynb", {"lab.ipynb": data.encode(), **(files or {})})
    return answer_and_pictures(notebook, QUESTION, release)


def between(*cells, **options):
    return read(PROMPT, OPENING, *cells, END, NEXT, **options)


def encoded(data):
    return base64.b64encode(data).decode()


def test_a_plain_answer_is_digested_by_its_words():
    answer, _ = between("Scaling  changes\nno prediction.")
    assert (answer.digest, answer.lost) == (digest(ANSWER), False)
    assert answer.text == "Scaling  changes\nno prediction."


@pytest.mark.parametrize("cells", [[PLACEHOLDER], [], ["", new_code_cell("")]])
def test_an_untouched_question_is_blank(cells):
    answer, _ = between(*cells)
    assert answer.blank and answer.digest == digest("''")


BESIDE = {
    "a cell above": [PROMPT, ANSWER, OPENING, PLACEHOLDER, END, NEXT],
    "a cell below": [PROMPT, OPENING, PLACEHOLDER, END, ANSWER, NEXT],
    "after an empty cell": [PROMPT, OPENING, PLACEHOLDER, END, new_code_cell(""), ANSWER, NEXT],
    "under a heading": [PROMPT, OPENING, PLACEHOLDER, END, f"## Answer\n{ANSWER}", NEXT],
    "in a code cell": [PROMPT, OPENING, PLACEHOLDER, END, new_code_cell(f"# {ANSWER}"), NEXT],
    "in the first marker's cell": [PROMPT, f"{ANSWER}\n\n{OPENING}", PLACEHOLDER, END, NEXT],
    "on the last marker's line": [PROMPT, OPENING, PLACEHOLDER, f"{END} {ANSWER}", NEXT],
    "in the question's cell": [f"{PROMPT}\n\n{ANSWER}", OPENING, PLACEHOLDER, END, NEXT],
    "on the question's line": [f"{PROMPT} {ANSWER}", OPENING, PLACEHOLDER, END, NEXT],
    "over the question": [ANSWER, OPENING, PLACEHOLDER, END, NEXT],
    "at the top of our next cell": [PROMPT, OPENING, PLACEHOLDER, END, f"{ANSWER}\n\n{NEXT}"],
    "with one marker left": [PROMPT, OPENING, ANSWER, NEXT],
    "with no marker left": [PROMPT, ANSWER, NEXT],
}


@pytest.mark.parametrize("place", BESIDE)
def test_an_answer_beside_its_markers_reaches_the_ta_without_our_words(place):
    answer, _ = read(*BESIDE[place])
    assert ANSWER in answer.text and not answer.blank
    assert answer.lost == ("left" in place)
    for ours in ("functional", "geometric", "Your answer", "Type your", "by a TA", "draw", "Some"):
        assert ours not in answer.text


def test_text_beside_a_real_answer_is_shown_and_counts_as_a_change():
    answer, _ = read(PROMPT, OPENING, ANSWER, END, "And one more thing.", NEXT)
    assert answer.text.split("\n\n")[1::2] == [ANSWER, "And one more thing."]
    assert answer.digest != between(ANSWER)[0].digest


def test_a_reworded_lab_changes_no_answer():
    prose = tuple(text.replace("briefly", "shortly").replace("scaled", "doubled") for text in PROSE)
    revised = replace(RELEASE, prose=prose, written=(replace(QUESTION, prompt=prose[1]),))
    assert between(ANSWER, release=revised)[0] == between(ANSWER)[0]


def test_a_release_that_lacks_its_prose_keeps_the_digests_and_finds_a_stray_answer():
    old = replace(RELEASE, prose=())
    assert between(ANSWER, release=old)[0].digest == digest(ANSWER)
    assert read(PROMPT, OPENING, PLACEHOLDER, END, "## Next", release=old)[0].blank
    assert ANSWER in read(PROMPT, OPENING, PLACEHOLDER, END, ANSWER, "## Next", release=old)[0].text


def test_an_export_to_a_script_is_read_too():
    def script(*cells):
        lines = "\n\n".join("\n".join(f"# {line}" for line in c.split("\n")) for c in cells)
        data = f"# In[1]:\n\ndraw()\n\n{lines}\n\n# In[2]:\n\nx = 1\n".encode()
        return answer_and_pictures(notebook_named("a.py", {"a.py": data}), QUESTION, RELEASE)[0]

    assert script(PROMPT, OPENING, ANSWER, END, NEXT) == between(ANSWER)[0]
    assert script(PROMPT, OPENING, PLACEHOLDER, END, NEXT).blank
    assert ANSWER in script(PROMPT, OPENING, PLACEHOLDER, END, ANSWER, NEXT).text


def pasted(data, source="![image.png](attachment:image%201.png)"):
    cell = nbformat.from_dict({"cell_type": "markdown", "source": source})
    cell["attachments"] = {"image 1.png": {"image/png": encoded(data)}}
    return [cell], {}


def plotted(data):
    output = new_output("display_data", {"image/png": encoded(data) + "\n", "text/plain": "<F>"})
    return [new_code_cell("plt.show()", outputs=[output])], {}


WAYS = {
    "pasted": pasted,
    "pasted and resized": lambda data: pasted(data, '<img width=3 src="attachment:image 1.png">'),
    "by Colab": lambda data: ([f"![a.png](data:image/png;base64,{encoded(data)})"], {}),
    "by label": lambda data: ([f"![][a]\n\n[a]: <data:image/png;base64,{encoded(data)}>"], {}),
    "in the zip": lambda data: (
        ['![](./figs/My%20photo%20(1).JPG "t")'],
        {"figs/my photo (1).jpg": data},
    ),
    "by a path of their own": lambda data: ([r"![](C:\Users\al\p.png)"], {"figs/p.png": data}),
    "only mentioned": lambda data: (["See IMG_1.jpg"], {"IMG_1.jpg": data, "b.png": b"other"}),
    "named after the question": lambda data: ([PLACEHOLDER], {"why.jpg": data}),
    "as a saved plot": plotted,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_picture_is_found_and_is_part_of_the_answer(way):
    def answered(data):
        cells, files = WAYS[way](data)
        return between(*cells, files=files)

    answer, pictures = answered(PICTURE)
    assert list(pictures.values()) == [PICTURE]
    assert f"![](picture:{next(iter(pictures))})" in answer.text and "base64" not in answer.text
    assert answer.digest == answered(PICTURE)[0].digest != answered(OTHER)[0].digest


def test_an_inline_picture_pushes_no_text_past_the_cap():
    answer, _ = between(f"![](data:image/png;base64,{encoded(bytes(MOST_WRITTEN))})\n\n{ANSWER}")
    assert answer.text.endswith(ANSWER)


def test_a_picture_that_is_missing_is_named():
    answer, pictures = between("![](https://example.org/a.png)")
    assert not pictures and "not handed in: `https://example.org/a.png`" in answer.text


@pytest.mark.parametrize("junk", [3, "a", [3, None, {"data": 3}], {"a": {"image/png": [3, "é"]}}])
def test_malformed_attachments_and_outputs_lose_no_text(junk):
    cells = [
        {"cell_type": "markdown", "source": f"{ANSWER} ![](attachment:a)", "attachments": junk},
        {"cell_type": "code", "source": "f()", "outputs": junk},
    ]
    answer, _ = between(*cells)
    assert ANSWER in answer.text and "f()" in answer.text


@pytest.mark.parametrize("piece", ["a ", "![](a)", "<img "])
def test_a_huge_answer_is_cut_short_in_memory_like_its_size(piece):
    text = piece * (4_000_000 // len(piece))
    tracemalloc.start()
    answer, _ = between(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(answer.text) < MOST_WRITTEN + 100 and peak < 14 * len(text)
