"""Evidence of copying: how well it ranks planted copies, and what it costs."""

import io
import json
import resource
import time
from collections import Counter
from importlib.util import find_spec
from itertools import combinations
from unittest.mock import patch

from autograder.commands.grade import Request, grade
from autograder.grading import batch
from autograder.release.lab import load_lab
from autograder.release.made_up import declared_sources
from autograder.reports import folder
from tests.benchmark.timing import WORK, released
from tests.similarity.disguises import DISGUISES, UNSEEN, plant
from tests.similarity.students import honest_class, notebook_of
from tests.similarity.unrun import unrun
from tests.support import put, rows_of

COPIES, FIRST = 10, 15


def made_up(lab, size, seed):
    declared = declared_sources(load_lab("duality"), lab.release)
    works = honest_class(lab.release, size, seed, declared)
    return works, plant(works, UNSEEN | DISGUISES, COPIES, seed)


def copies(size=400, seed=2027):
    """The class is graded in earnest."""
    lab, work = released("duality", seed=0), WORK / "copies"
    works, planted = made_up(lab, size, seed)
    files = {f"{number:05}.ipynb": notebook_of(lab, w) for number, w in enumerate(works)}
    lab.grade(put(work / "class", files), work / "out")
    rows = rows_of(work / "out" / "similar.csv")
    listed = {(int(row["student"]), int(row["other"])): row["evidence"] for row in rows}
    rankings = {"svmlab": list(listed)}
    if find_spec("copydetect"):
        rankings |= by_copydetect(lab, works)
    print(f"The place of each planted copy among {size} students, by {', '.join(rankings)}")
    for pair, disguise in planted.items():
        places = (order.index(pair) + 1 if pair in order else "-" for order in rankings.values())
        print(f"{disguise:45}{listed.get(pair, ''):10}", *(f"{place:>6}" for place in places))
    for name, order in rankings.items():
        print(f"{name}: {len(planted.keys() & order[:FIRST])} of {COPIES} in the first {FIRST}")
    print("Honest pairs listed:", dict(Counter(listed[p] for p in listed if p not in planted)))


def by_copydetect(lab, works):
    """At its default window, on the answers' code, with the handed-out code as boilerplate."""
    from copydetect import CodeFingerprint, compare_files

    def fingerprint(cells, boilerplate=None):
        return CodeFingerprint("a.py", 25, 1, boilerplate, fp=io.StringIO("\n\n".join(cells)))

    start = time.process_time()
    given = list(fingerprint(lab.release.cells).hashes)
    prints = [fingerprint(work.code.values(), given) for work in works]
    pairs = combinations(range(len(works)), 2)
    found = {(a, b): compare_files(prints[a], prints[b])[:2] for a, b in pairs}
    print(f"copydetect took {time.process_time() - start:.0f} s of CPU")
    return {
        "copydetect (larger share)": sorted(found, key=lambda pair: -max(found[pair][1])),
        "copydetect (smaller share)": sorted(found, key=lambda pair: -min(found[pair][1])),
        "copydetect (tokens)": sorted(found, key=lambda pair: -found[pair][0]),
    }


def similarity(size=3000, seed=2027):
    """No notebook is run: each result is made from its text. Only the comparison is timed."""
    lab, work = released("duality", seed=0), WORK / "similarity"
    works, planted = made_up(lab, size + 1, seed)
    files = {f"{number:05}.ipynb": json.dumps(number) for number in range(size + 1)}
    late = put(work / "late", dict([files.popitem()]))
    similar = folder.similar

    def grade_all(job, attempts, load, **_):
        return ((attempt, unrun(works[int(attempt.student)])) for attempt in attempts)

    def timed(profiles, students):
        start, cpu = time.perf_counter(), time.process_time()
        made = similar(profiles, students)
        took, cpu = time.perf_counter() - start, time.process_time() - cpu
        print(f"==> {step}: {took:.2f} s ({cpu:.2f} s of CPU)")
        return made

    steps = {
        f"{size} students": [put(work / "class", files)],
        "one late file": [late],
        "nothing new": [],
    }
    for step in steps:
        with (
            patch.object(batch, "grade_all", grade_all),
            patch.object(folder, "similar", timed),
            patch.object(folder.Drafts, "prepare"),  # so that the profiles are timed too
        ):
            grade(Request(lab.folder, steps[step], work / "out"))
    rows = rows_of(work / "out" / "similar.csv")
    listed = {(int(row["student"]), int(row["other"])): row["evidence"] for row in rows}
    print(f"==> {len(planted.keys() & list(listed)[:FIRST])} of {COPIES} in the first {FIRST}")
    print("==> honest pairs:", dict(Counter(listed[p] for p in listed if p not in planted)))
    print(f"==> peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")
