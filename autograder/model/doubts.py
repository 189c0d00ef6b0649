"""Why an automatic mark cannot stand until a TA has looked. `reason` completes "because …"."""

from msgspec import Struct

from ..kit.outcomes import Cause
from ..kit.receipts import Receipt

CAUSES = {
    Cause.TIME_LIMIT: "a statement that it needs was stopped at the time limit",
    Cause.MEMORY: "a statement that it needs ran out of memory",
    Cause.DISK: "a statement that it needs ran out of scratch space",
    Cause.SYSTEM: "it needs a file, process or connection that grading does not have",
    Cause.CRASH: "a library crashed",
    Cause.HELPER_IMPORT: "one of the student's modules imports a library that is not here",
    Cause.OLD_NUMPY: "it is written for an older NumPy than the grader's",
}


class _Doubt(Struct, frozen=True, tag=True, kw_only=True):
    in_public: bool = False  # it owes nothing to a hidden case, so the student may be told at once


class OutOfTime(_Doubt, frozen=True):
    @property
    def reason(self) -> str:
        return "the notebook used up its time budget before this could be run"


class RuledOut(_Doubt, frozen=True):
    names: tuple[str, ...]

    @property
    def reason(self) -> str:
        return f"it uses {', '.join(self.names)}, which this exercise rules out"


class MayBeOurs(_Doubt, frozen=True):
    """It failed, and our limits, sandbox or library versions may be why."""

    cause: Cause
    seen: str  # the place and the error

    @property
    def reason(self) -> str:
        return CAUSES[self.cause]


class PassedForStudent(_Doubt, frozen=True):
    """The saved check passed on code that fails here. Saved output can be forged."""

    receipt: Receipt  # the code and the versions that the student had
    versions: dict[str, str]  # ours

    @property
    def reason(self) -> str:
        return "the check saved in the notebook passed, but the same cases fail here"


class TwoValues(_Doubt, frozen=True):
    """A secret value differs between the two runs, and a student gets only one guess."""

    fast: str
    full: str

    @property
    def reason(self) -> str:
        return f"the notebook gives it two values, {self.fast} and {self.full}"


class OtherRelease(_Doubt, frozen=True):
    @property
    def reason(self) -> str:
        return "the notebook comes from another release, whose numbers may differ"


class NoStudentId(_Doubt, frozen=True):
    @property
    def reason(self) -> str:
        return "the notebook gives no student id, so its variant is unknown"


class OtherVariant(_Doubt, frozen=True):
    """The answer is wrong for the id in the notebook, and the student may have seen another's."""

    typed: str
    other: str  # the id for which it is right, if one is known

    @property
    def reason(self) -> str:
        whose = f"the id {self.other}" if self.other else "another variant"
        return f"it is wrong for the id {self.typed} in the notebook, but right for {whose}"


Doubt = (
    OutOfTime
    | RuledOut
    | MayBeOurs
    | PassedForStudent
    | TwoValues
    | OtherRelease
    | NoStudentId
    | OtherVariant
)
