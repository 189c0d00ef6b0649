"""Sharing answers out, and merging the files that come back."""

import json
from itertools import permutations

import pytest

from autograder.course.record import Record
from autograder.course.rubrics import Item
from autograder.errors import UserError
from autograder.marking.desk import Desk
from autograder.marking.marks import Marker, PageMark, give
from autograder.marking.merging import merge
from autograder.marking.packets import packets
from autograder.marking.rubrics import Edit, Overtaken, edit_rubric
from autograder.marking.sharing import share
from autograder.model.grade import Wait
from tests.marking.classroom import WHY, points, scores, writing
from tests.support import put


@pytest.fixture
def desk(out):
    with Record.open(out) as record:
        yield Desk(record)


def returned(desk, marker, marks, at=1):
    """The file in which a TA gives these students these rubric items, or these fields."""
    packet = [packet for packet in packets(desk.record) if packet.marker == marker][-1]
    ids = [item.id for item in desk.rubric(WHY).items]
    entries = []
    for student, mark in marks.items():
        [key] = [key for key, lent in packet.tasks.items() if student in lent.answers]
        if isinstance(mark, list):
            mark = {"items": [ids[number - 1] for number in mark]}
        entries.append({"type": "mark", "key": key, "mark": mark, "at": at})
    file = {"format": 1, "packet": packet.id, "entries": entries}
    return f"{marker}.json", json.dumps(file).encode()


def on_the_page(desk, student, mark):
    desk.refresh()
    answers = {student: desk.papers[student].score(WHY).subject}
    marker = Marker("Lead", "page", desk.last_mark)
    give(desk.room, WHY, answers, mark, rubric=desk.rubric(WHY), marker=marker)


def test_every_answer_is_dealt_once_but_for_the_overlap(desk):
    on_the_page(desk, "di", PageMark(adjustment=1))
    share(desk, ["Ana, Bo", "Cy"], overlap=2)
    hands = [set(packet.tasks) for packet in packets(desk.record)]
    assert list(map(len, hands)) == [4, 4, 4]
    assert len(set.intersection(*hands)) == 2 and len(set.union(*hands)) == 8
    with pytest.raises(UserError, match="left to share"):
        share(desk, ["Di"])
    assert share(desk, ["Di"], again=True)[0].startswith("Di: 8 answers")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_latest_file_counts_in_whatever_order_they_are_merged(desk, out, order):
    share(desk, ["Ana"])
    versions = [{"di": [1], "ed": [1]}, {"di": [1, 2], "ed": [2], "al": [1]}, {"ed": None}]
    files = [returned(desk, "Ana", marks, at) for at, marks in enumerate(versions, 1)]
    for number in (*order, *order):
        merge(desk, [files[number]])
    assert points(out) == {"di": 2, "al": 1, "bo": 1}


def test_a_mark_given_meanwhile_on_the_page_is_not_overwritten(desk, out):
    share(desk, ["Ana"])
    merge(desk, [returned(desk, "Ana", {"ed": [1]})])
    on_the_page(desk, "di", PageMark(adjustment=0.5))
    on_the_page(desk, "ed", PageMark(adjustment=0.5))
    merge(desk, [returned(desk, "Ana", {"di": [1, 2], "ed": [1]}, at=2)])
    assert points(out) == {"ed": 0.5} and scores(out)["di"].wait is Wait.DISPUTED
    [task] = [task for task in desk.written_queues()[0].tasks if "di" in task.answers]
    assert [offer.label for offer in task.offers] == ["From Lead", "From Ana"]
    merge(desk, [returned(desk, "Ana", {"di": None}, at=3)])
    assert points(out) == {"ed": 0.5, "di": 0.5}


def test_two_who_agree_keep_both_comments_and_neither_can_then_change_it_alone(desk, out):
    share(desk, ["Ana", "Bo"], overlap=9)
    for marker, comment in {"Ana": "Vague.", "Bo": "Say more."}.items():
        merge(desk, [returned(desk, marker, {"di": {"adjustment": 1, "comment": comment}})])
    assert points(out) == {"di": 1} and scores(out)["di"].mark.comment == "Vague.\nSay more."
    merge(desk, [returned(desk, "Ana", {"di": {"adjustment": 2}}, at=2)])
    assert scores(out)["di"].wait is Wait.DISPUTED


def test_a_mark_for_an_answer_that_has_changed_is_shown_and_does_not_count(
    desk, out, starter, tmp_path
):
    share(desk, ["Ana"])
    late = {f"{name}.ipynb": writing(starter, f"{name} thinks again.") for name in ("bo", "di")}
    starter.grade(put(tmp_path / "late", late), out)
    on_the_page(desk, "di", PageMark(adjustment=0))
    said = "\n".join(merge(desk, [returned(desk, "Ana", {"al": [1], "di": [1]})]))
    assert f"bo, {WHY}: the answer" in said and f"di, {WHY}: the answer" in said
    assert points(out) == {"al": 1, "di": 0} and scores(out)["bo"].wait is Wait.CHANGED


def test_repricing_reaches_packets_conflicts_and_adjusted_marks(desk, out):
    share(desk, ["Ana", "Bo"], overlap=9)
    first, question = desk.rubric(WHY).items[0], desk.written[WHY]
    adjusted = {"items": [first.id], "adjustment": 0.75}
    merge(
        desk,
        [returned(desk, "Ana", {"di": [1], "ed": adjusted}), returned(desk, "Bo", {"di": [2]})],
    )
    dearer = Item(first.id, "Reworded", 1.5)
    edit_rubric(desk.record, question, Edit(id=first.id, was=first, item=dearer))
    merge(desk, [returned(desk, "Ana", {"flo": [1]})])
    assert points(out) == {"ed": 2, "flo": 1.5} and scores(out)["di"].wait is Wait.DISPUTED
    with pytest.raises(Overtaken, match="Reworded"):
        edit_rubric(desk.record, question, Edit(id=first.id, was=first, item=None))
    edit_rubric(desk.record, question, Edit(id=first.id, was=dearer, item=first))
    assert points(out) == {"ed": 1.75, "flo": 1}


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"<!doctype html>", "is a page"),
        (b'{"format": 1, "packet": "a", "entr', "not a file of marks"),
        (b'{"format": 2}', "later svmlab"),
        (b'{"format": 1, "packet": "another", "entries": []}', "not from a packet of"),
        (b"\xff\xfe", "not a file of marks"),
    ],
)
def test_one_bad_file_is_named_and_nothing_is_merged(desk, out, data, cause):
    share(desk, ["Ana"])
    with pytest.raises(UserError, match=f"bad.json .*{cause}"):
        merge(desk, [returned(desk, "Ana", {"di": [1]}), ("bad.json", data)])
    assert points(out) == {}
