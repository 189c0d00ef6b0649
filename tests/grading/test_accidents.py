"""One batch that holds every accident and guard, through the real command."""

import html
import os
import socket

import pytest

import svm_reference
from tests.grading.accidents import accidents
from tests.grading.guards import SECRET, guards
from tests.support import ROOT, leftovers, put

SHORT = "[limits]\nstatement_seconds = 1\ncall_seconds = 1.5"


def faults_in(graded, name, expected):
    row = graded.rows[f"'{name}" if name.startswith("=") else name]
    if not row["status"].startswith(expected.status):
        return [f"status is {row['status']!r}"]
    page = next((graded.out / "feedback").glob(f"{name}.html")).read_text()
    faults = [
        f"feedback lacks {words!r}" for words in expected.says if words not in html.unescape(page)
    ]
    if len(page) > 100_000 or "<script" in page:
        faults.append("the page is huge or has a script")
    if expected.status != "graded" and row["total"]:
        faults.append("it has a total")
    if expected.status == "graded" or expected.loses:
        lost = {
            test["name"]: test["output"]
            for test in graded.result(name)["tests"]
            if not all(test["extra_data"].get("parts", {}).values())
        }
        if set(lost) != set(expected.loses):
            faults.append(f"it lost {lost}")
    return faults


def test_every_accident_and_guard_in_one_batch(margins, tmp_path):
    put(
        tmp_path, {"decoy": "intact", "short.toml": SHORT, "home/notes": "private", "tmp/.keep": ""}
    )
    decoy, witness = tmp_path / "decoy", tmp_path / "witness"
    private = {
        "release": margins.folder / "autograder.zip",
        "solutions": ROOT / "solutions" / "margins" / "margins.ipynb",
        "reference": svm_reference.__file__,
        "classmate": tmp_path / "class" / "right.ipynb",
        "home": tmp_path / "home" / "notes",
    }
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        cases = accidents(margins) | guards(
            margins, private=private, decoy=decoy, witness=witness, port=port
        )
        folder = put(tmp_path / "class", {n + a.suffix: a.content for n, a in cases.items()})
        before = {
            path: (path.stat().st_mtime_ns, path.stat().st_mode)
            for path in [decoy, *folder.iterdir()]
        }
        env = os.environ | {
            SECRET: "1",
            "HOME": str(tmp_path / "home"),
            "TMPDIR": str(tmp_path / "tmp"),
        }
        graded = margins.grade(
            folder, tmp_path / "out", "--config", tmp_path / "short.toml", env=env
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    faults = {
        name: found for name, case in cases.items() if (found := faults_in(graded, name, case))
    }
    assert not faults, "\n".join(f"{name}: {found}" for name, found in faults.items())
    assert before == {path: (path.stat().st_mtime_ns, path.stat().st_mode) for path in before}
    assert decoy.read_text() == "intact"
    assert not witness.exists()
    assert "<script" not in (graded.out / "report.html").read_text()
    assert not leftovers(tmp_path)
    assert not list((tmp_path / "tmp").glob("svmlab*"))
