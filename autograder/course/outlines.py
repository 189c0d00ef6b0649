"""The little that the class-wide views need of each Result, so that they need not read them all."""

from msgspec import Struct

from ..model.result import Fault, Graded, Result


class Slip(Struct, frozen=True, array_like=True):
    """How an answer is blank or wrong."""

    answered: bool
    mistakes: tuple[str, ...]
    outputs: str


class Outline(Struct, frozen=True, array_like=True):
    is_due: bool = False  # it has to be graded, or graded again
    is_run: bool = False
    typed_id: str | None = None  # where that chose a variant
    slips: dict[str, Slip] = {}  # by exercise

    @classmethod
    def of(cls, result: Result | None) -> "Outline":
        if not isinstance(result, Graded):
            return cls(is_due=isinstance(result, Fault | None))
        slips = {
            name: Slip(answer.mark.answered, tuple(answer.mark.hints), answer.outputs)
            for name, answer in result.answers.items()
            if not answer.mark.answered or answer.mark.hints or answer.outputs
        }
        return cls(is_run=True, typed_id=result.typed_id if result.variant else None, slips=slips)
