"""Which lines of a function go into which items of the tuple or dict that it returns."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from .nodes import names_read
from .sites import is_idle

Key = int | str


@dataclass(frozen=True, eq=False)
class _Step:
    """A simple statement, or the head of a compound one."""

    node: ast.expr | ast.stmt
    reads: set[str]
    writes: set[str]
    within: tuple["_Step", ...]  # the heads that decide whether it runs
    is_loop: bool = False


class Flow:
    def __init__(self, function: ast.FunctionDef) -> None:
        self._steps = list(_steps(function.body, ()))
        self._items = [(key, node, step) for step in self._steps for key, node in _items(step.node)]

    def only_in(self, keys: Collection[Key], others: Collection[Key]) -> list[ast.expr | ast.stmt]:
        """What goes into those items and into none of the others, from the last line upwards."""
        if not {*keys, *others} <= {key for key, _, _ in self._items}:
            return []
        ours = self._behind(keys) - self._behind(others)
        items = [node for key, node, _ in self._items if key in keys]
        nodes = [*items, *(step.node for step in self._steps if step in ours)]
        return sorted(nodes, key=lambda node: -node.lineno)

    def _behind(self, keys: Collection[Key]) -> set[_Step]:
        found: set[_Step] = set()
        waiting = [(names_read(node), step) for key, node, step in self._items if key in keys]
        for reads, user in waiting:
            sources = (s for s in self._steps if s.writes & reads and _can_precede(s, user))
            for step in {*sources, *user.within} - found:
                found.add(step)
                waiting.append((step.reads, step))
        return found


def _can_precede(step: _Step, user: _Step) -> bool:
    if isinstance(user.node, ast.FunctionDef):  # it reads its variables when it is called
        return True
    in_one_loop = any(head.is_loop and head in (*user.within, user) for head in step.within)
    return in_one_loop or step.node.lineno < user.node.lineno


def _steps(block: list[ast.stmt], within: tuple[_Step, ...]) -> Iterator[_Step]:
    for node in block:
        match node:
            case ast.For(target, head):
                step = _Step(head, names_read(head), _written(target), within, is_loop=True)
            case ast.While(head) | ast.If(head):
                step = _Step(head, names_read(head), set(), within, isinstance(node, ast.While))
            case ast.With(_, body):
                yield from _steps(body, within)
                continue
            case _:
                if not is_idle(node):
                    yield _Step(node, names_read(node), _written(node), within)
                continue
        yield step
        yield from _steps([*node.body, *node.orelse], (*within, step))


def _written(node: ast.AST) -> set[str]:
    """The variables that it assigns, or may change in place."""
    match node:
        case ast.FunctionDef(name) | ast.Name(name):
            return {name}
        case ast.Subscript(whole) | ast.Attribute(whole) | ast.Starred(whole):
            return _written(whole)
        case ast.Assign(targets) | ast.Tuple(targets) | ast.List(targets):
            return {name for target in targets for name in _written(target)}
        case ast.AugAssign(target) | ast.AnnAssign(target):
            return _written(target)
        case ast.Return():
            return set()
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _items(node: ast.AST) -> Iterator[tuple[Key, ast.expr]]:
    """The items of the result that this statement writes out."""
    match node:
        case ast.Return(ast.Tuple(items) | ast.List(items)):
            yield from enumerate(items)
        case ast.Assign([ast.Subscript(_, ast.Constant(str(key)))], value):
            yield key, value
        case ast.Return(ast.Dict(keys, values)) | ast.Assign(_, ast.Dict(keys, values)):
            for given, value in zip(keys, values, strict=True):
                if isinstance(given, ast.Constant):
                    yield str(given.value), value
        case ast.Return(ast.Call(ast.Name("dict"), [], keywords)):
            yield from ((keyword.arg or "", keyword.value) for keyword in keywords)
