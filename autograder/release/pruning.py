"""An exercise's file with everything left out but one function and what that needs."""

import ast
import copy
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..notebook.program import Program

DECLARING = ("cases", "format", "judge", "mistake", "right", "working")  # Exercise's decorators


def pruned(function: Callable[..., Any]) -> dict[Path, list[ast.stmt]]:
    """The statements to keep, by file. The function's own file comes first."""
    code = inspect.unwrap(function).__code__
    home = Path(code.co_filename)
    wanted = {home: {code.co_name}}
    kept: dict[Path, list[ast.stmt]] = {}
    waiting = [home]
    while waiting:
        path = waiting.pop()
        body = ast.parse(path.read_bytes()).body
        if path == home:
            body = _without_namesakes(body, code.co_name, code.co_firstlineno)
        program = Program([(1, "\n".join(ast.unparse(_undeclared(node)) for node in body))])
        statements = [program.statements[i] for i in sorted(program.definitions(wanted[path]))]
        kept[path] = [copy.deepcopy(statement.node) for statement in statements]
        words = {word for statement in statements for word in statement.names.words}
        for other in imported_files(kept[path], path):
            if not words <= wanted.setdefault(other, set()):
                wanted[other] |= words
                waiting.append(other)
    return kept


def imported_files(statements: list[ast.stmt], path: Path) -> list[Path]:
    """The lab's own files that these statements, from that file, import."""
    found = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.ImportFrom) and node.level:
            modules = [node.module] if node.module else [alias.name for alias in node.names]
            folder = path.parents[node.level - 1]
            found += [folder / f"{module.replace('.', '/')}.py" for module in modules]
    return found


def _without_namesakes(body: list[ast.stmt], name: str, line: int) -> list[ast.stmt]:
    """A file with several exercises may well call each one's judge `judge`."""
    named = [node for node in body if isinstance(node, ast.FunctionDef) and node.name == name]
    others = [n for n in named if line not in (n.lineno, *(d.lineno for d in n.decorator_list))]
    if len(others) == len(named):
        raise UserError(f"{name} must be written with def, at the top level of its file.")
    return [node for node in body if node not in others]


def _undeclared(statement: ast.stmt) -> ast.stmt:
    """Without the decorators that tie it to its exercise, and without annotations."""
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            node.decorator_list = [d for d in node.decorator_list if not _declares(d)]
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.Name("object")
    return statement


def _declares(decorator: ast.expr) -> bool:
    called = decorator.func if isinstance(decorator, ast.Call) else decorator
    return isinstance(called, ast.Attribute) and called.attr in DECLARING
