"""Code that works on NumPy 1.26, and fails or means something else on the grader's NumPy."""

import ast
from collections.abc import Iterable

from .statements import Statement

REMOVED = {
    "Inf": "inf", "Infinity": "inf", "infty": "inf", "NINF": "inf", "PINF": "inf",
    "NaN": "nan", "NAN": "nan", "float_": "float64", "complex_": "complex128",
    "cfloat": "complex128", "longfloat": "longdouble", "string_": "bytes_", "unicode_": "str_",
    "mat": "asmatrix", "asfarray": "asarray", "product": "prod", "cumproduct": "cumprod",
    "alltrue": "all", "sometrue": "any", "round_": "round", "msort": "sort", "in1d": "isin",
    "trapz": "trapezoid", "find_common_type": "result_type",
}  # fmt: skip
REMOVED_METHODS = {"ptp": "np.ptp(array)", "itemset": "array[index] = value"}
SHADOWED = ("max", "min")  # `from numpy import *` brings these in only from NumPy 2 on
ALIASES = ("np", "numpy")
SIGNS = {*REMOVED, *REMOVED_METHODS, "*"}


def may_be_old(statement: Statement) -> bool:
    """A quick test, which nearly all code fails."""
    return not SIGNS.isdisjoint(statement.names.words) or "copy" in statement.source


def old_idioms(trees: Iterable[ast.AST]) -> list[str]:
    """What to change, for each one found."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    imported = {
        alias.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module == "numpy"
        for alias in node.names
    }
    removed, advice = imported & REMOVED.keys(), set()
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(module), name) if module in ALIASES:
                removed |= {name} & REMOVED.keys()
            case ast.Attribute(_, name) if name in REMOVED_METHODS:
                advice.add(f"write {REMOVED_METHODS[name]} for .{name}()")
            case ast.Call(ast.Attribute(_, "array"), _, keywords) if any(map(_no_copy, keywords)):
                advice.add("write asarray for array(..., copy=False)")
            case ast.Call(ast.Name(name), arguments) if "*" in imported:
                removed |= {name} & REMOVED.keys()
                if name in SHADOWED and len(arguments) > 1:
                    advice.add(f"write {name}imum for {name}, or drop `from numpy import *`")
    return sorted(advice | {f"write {REMOVED[name]} for NumPy's {name}" for name in removed})


def _no_copy(keyword: ast.keyword) -> bool:
    return keyword.arg == "copy" and ast.unparse(keyword.value) == "False"
