"""Results for made-up work that is not run, so that a large class costs little."""

from autograder.kit.marks import Mark
from autograder.model.result import Graded, MarkedAnswer
from autograder.model.written import WrittenAnswer
from autograder.notebook.dependencies import Excerpt
from autograder.reports.similarity.profiles import Profiler
from autograder.reports.similarity.ranking import Ranking


def marked(name, source, **fields):
    mark = Mark(name=name, parts=())
    code = (Excerpt(1, 1, source),)
    return MarkedAnswer(**{"mark": mark, "public": mark, "digest": "", "code": code} | fields)


def unrun(work):
    return Graded(
        notebook="",
        answers={name: marked(name, source) for name, source in work.code.items()},
        written={name: WrittenAnswer(digest="", text=text) for name, text in work.written.items()},
    )


def ranked(release, results):
    profiler = Profiler(release)
    return Ranking([profiler.profile(result) for result in results], profiler.topics).pairs()
