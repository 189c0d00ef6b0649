"""Let several labs share one notebook and one folder: their imports, names, pictures and data."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nbformat.v4 import new_code_cell

from ..errors import UserError
from ..notebook.statements import Statement, statements_in
from .layout import Page
from .master import Cell, Master

ALIAS = re.compile(r"\bimport (\w*pictures) as (\w+)")


def merge(page: Page, masters: Sequence[Master]) -> dict[str, bytes]:
    """Rewrite the page's code so that it runs as one. Returns the files that go beside it."""
    imports = [cell for master in masters for cell in _opening_imports(master) if cell in page.code]
    for cell in imports:
        _drop_unused_pictures(page, cell)
    files: dict[str, bytes] = {}
    for master in masters:
        own = _needed_files(page, master)
        files |= _set_apart(page, master.lab.name, own, files)
    _spell_out_aliases(page)
    if problems := list(dict.fromkeys(_clashes(page))):
        raise UserError("\n".join(problems))
    _gather(page, imports)
    return files


def _statements(source: str) -> list[Statement]:
    return [statement for statement in statements_in(source) if isinstance(statement, Statement)]


def _opening_imports(master: Master) -> list[Cell]:
    """The lab's first code cell, if it does nothing but import."""
    code = [cell for passage in master.passages for cell in passage.cells if cell.is_given_code]
    return [cell for cell in code[:1] if all(map(_is_import, statements_in(cell.node.source)))]


def _is_import(piece: object) -> bool:
    return isinstance(piece, Statement) and isinstance(piece.node, ast.Import | ast.ImportFrom)


def _drop_unused_pictures(page: Page, imports: Cell) -> None:
    read = {name for cell in page.code for name, origin in cell.reads.items() if origin is imports}
    page.code[imports].source = "\n".join(
        statement.source
        for statement in _statements(imports.node.source)
        if "pictures" not in statement.source or statement.names.binds & (read | {"*"})
    )


def _needed_files(page: Page, master: Master) -> dict[str, bytes]:
    """Pictures that are imported, and all data but what only cells that were left out name."""
    lab, files = master.lab, master.lab.files()
    texts = [node.source for cell, node in page.code.items() if cell.lab == lab.name]
    needed: dict[str, bytes] = {}
    for text in texts:  # which grows, as one module imports another
        for word in set(re.findall(r"\w+", text)):
            if (name := f"{word}.py") in files and name not in needed:
                needed[name] = files[name]
                texts.append(files[name].decode())
    judges = [*lab.folder.glob("judges/*.py"), *lab.folder.glob("exercises/*.py")]
    texts += [path.read_text(encoding="utf-8") for path in judges]
    kept = _sources(page, lab.name) + "\n".join(texts)
    everything = "\n".join(cell.node.source for item in master.items for cell in item.cells)
    for path, data in files.items():
        name = path.rpartition("/")[2]
        if path.startswith("files/") and (name in kept or name not in everything):
            needed[path] = data
    return needed


def _sources(page: Page, lab: str) -> str:
    return "\n".join(node.source for cell, node in page.cells.items() if cell.lab == lab)


def _set_apart(
    page: Page, lab: str, own: dict[str, bytes], others: dict[str, bytes]
) -> dict[str, bytes]:
    """Another lab may have a different file of the same name. A module is then renamed."""
    clashing = [name for name, data in own.items() if others.get(name, data) != data]
    if data_files := [name for name in clashing if name.startswith("files/")]:
        raise UserError(
            f"{lab} and an earlier lab have different files named {', '.join(data_files)}. "
            "Rename one, in its lab's folder and in the cells that read it."
        )
    if not clashing:
        return own
    # All of them, since one that is the same in both labs may import one that is not.
    modules = [name.removesuffix(".py") for name in own if not name.startswith("files/")]
    pattern = re.compile(rf"(?<![\w.])(?:{'|'.join(modules)})\b")
    prefix = lab.replace("-", "_") + "_"
    if not prefix[0].isalpha():
        prefix = f"lab_{prefix}"

    def renamed(source: str) -> str:
        return pattern.sub(lambda found: prefix + found[0], source)

    for cell, node in page.code.items():
        if cell.lab == lab:
            node.source = renamed(node.source)
    return {name: data for name, data in own.items() if name.startswith("files/")} | {
        f"{prefix}{module}.py": renamed(own[f"{module}.py"].decode()).encode() for module in modules
    }


def _spell_out_aliases(page: Page) -> None:
    """Every lab calls its own module `pictures`, so with several each goes by its full name."""
    modules: dict[str, dict[str, str]] = defaultdict(dict)  # by alias, and then by lab
    for cell, node in page.code.items():
        for module, alias in ALIAS.findall(node.source):
            modules[alias][cell.lab] = module
    for alias, by_lab in modules.items():
        for cell, node in page.code.items():
            if len(set(by_lab.values())) > 1 and (module := by_lab.get(cell.lab)):
                source = node.source.replace(f"import {module} as {alias}", f"import {module}")
                node.source = re.sub(rf"(?<![\w.]){alias}(?=\.\w)", module, source)


def _clashes(page: Page) -> Iterator[str]:
    """Where one lab's code would meet another lab's meaning of a name."""
    meanings: dict[str, list[tuple[Cell, str]]] = defaultdict(list)  # the statements that bind it
    for cell, node in page.code.items():
        for statement in _statements(node.source):
            for name in statement.names.binds - {"*"}:
                meanings[name].append((cell, _meaning(statement, name)))
    place = {cell: number for number, cell in enumerate(page.code)}
    for cell in page.code:
        answers = dict.fromkeys(cell.binds & page.questions, cell)
        for name, origin in (cell.reads if cell.is_given_code else cell.reads | answers).items():
            # An answer is graded after the whole notebook has run.
            last = place[cell] if cell.is_given_code else len(place)
            own = {text for binder, text in meanings[name] if binder is origin}
            for binder, text in meanings[name]:
                is_between = place.get(origin, last) < place[binder] <= last
                if is_between and binder.lab != cell.lab and text not in own:
                    yield (
                        f"{binder.lab} gives `{name}` another meaning, while {cell.lab} still "
                        "needs its own. Rename it in one of the two labs."
                    )


def _meaning(statement: Statement, name: str) -> str:
    """Two imports of one thing mean the same, whatever else they import."""
    node = statement.node
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            if alias.asname == name:
                return f"{getattr(node, 'module', '')} {alias.name}"
        return f"{getattr(node, 'module', '')} {name}"
    return statement.text


def _gather(page: Page, imports: Iterable[Cell]) -> None:
    """Into one cell at the top."""
    nodes = [page.code[cell] for cell in imports]
    lines = {statement.source for node in nodes for statement in _statements(node.source)}
    page.contents = [item for item in page.contents if not any(item is node for node in nodes)]
    if lines:
        page.contents.insert(1, new_code_cell("\n".join(sorted(lines))))
