"""Tell from an exception whether the student's code is at fault, or we may be."""

import ast
import linecache
import traceback
from collections.abc import Mapping
from types import FrameType

import numpy as np

from svmkit.notebook.old_numpy import REMOVED

from .libraries import BarredLibraryError, is_own
from .outcomes import Cause

# NumPy gives these no type of their own. Until 2.4, an array of one entry passed for a number.
NOT_A_SCALAR = ("can be converted to Python scalars", "setting an array element with a sequence")


def cause_of(error: BaseException) -> Cause:
    own = [step for step in traceback.walk_tb(error.__traceback__) if is_own(step[0].f_globals)]
    frame, line = own[-1] if own else (None, 0)
    match error:
        case KeyboardInterrupt():
            return Cause.INTERRUPT
        case MemoryError():
            return Cause.MEMORY
        case BarredLibraryError():
            return Cause.BARRED_LIBRARY
        case OSError() | EOFError():
            return Cause.SYSTEM
        case ModuleNotFoundError() if frame and frame.f_globals.get("__name__") != "__main__":
            return Cause.HELPER_IMPORT
        case AttributeError() if error.obj is np and error.name in REMOVED:
            return Cause.OLD_NUMPY
        case NameError() if frame and error.name in REMOVED and has_all_of_numpy(frame.f_globals):
            return Cause.OLD_NUMPY
        case TypeError() | ValueError() if frame and _wants_a_scalar(error):
            return Cause.OLD_NUMPY if _has_one_entry(frame, line) else Cause.ERROR
    return Cause.SYSTEM if isinstance(error.__cause__, OSError) else Cause.ERROR


def has_all_of_numpy(scope: Mapping[str, object]) -> bool:
    """As after `from numpy import *`."""
    return scope.get("ravel_multi_index") is np.ravel_multi_index


def _wants_a_scalar(error: Exception) -> bool:
    return any(words in argument for words in NOT_A_SCALAR for argument in map(str, error.args))


def _has_one_entry(frame: FrameType, line: int) -> bool:
    """Whether the line converts or stores an array of one entry. A longer one never worked."""
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    try:
        tree = ast.parse(f"{source} pass" if source.endswith(":") else source)
    except SyntaxError:  # part of a longer statement, so it cannot be ruled out
        return True
    operands: list[ast.expr] = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(_, [first, *_]):
                operands.append(first)
            case ast.Assign([ast.Subscript()], value) | ast.AugAssign(ast.Subscript(), _, value):
                operands.append(value)
    scope = frame.f_globals | dict(frame.f_locals)
    for operand in operands:
        try:
            value = eval(compile(ast.Expression(operand), "<operand>", "eval"), scope)
        except Exception:  # it holds the conversion that failed
            continue
        if isinstance(value, np.ndarray) and value.ndim and value.size == 1:
            return True
    return False
