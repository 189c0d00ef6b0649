"""A step's lines, read as statements that can be tried on numbers."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise

from ..notation.invalid import Invalid
from ..notation.kinds import Kind
from .splitting import NOTHING, statements, typed_lines
from .symbols import BUILT_IN, GRADIENT, INDEXED, Symbol, as_typed, split
from .words import FUNCTIONS, Vocabulary

MOST_FORMULAS = 150  # in a step


@dataclass(frozen=True, eq=False)
class Side:
    node: ast.expr
    symbols: frozenset[str] = frozenset()  # the declared ones and gradients, also via definitions
    definitions: tuple["Definition", ...] = ()  # each after those that it needs

    @property
    def name(self) -> str:
        """Its symbol, if that is all there is to it."""
        return split(self.node.id)[0] if isinstance(self.node, ast.Name) else ""

    @property
    def is_zero(self) -> bool:
        return isinstance(self.node, ast.Constant) and float(str(self.node.value)) == 0

    @property
    def has_gradient(self) -> bool:
        return any(map(GRADIENT.fullmatch, self.symbols))


ZERO = Side(ast.Constant("0"))


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    indices: str
    side: Side


@dataclass(frozen=True)
class Claim:
    left: Side
    relation: str
    right: Side

    @property
    def symbols(self) -> frozenset[str]:
        return self.left.symbols | self.right.symbols


@dataclass(frozen=True)
class Statement:
    """A chain such as 0 <= a = b. With no sides, it says that there is no condition."""

    sides: tuple[Side, ...] = ()
    relations: tuple[str, ...] = ()
    defines: str = ""  # the new name that stands first
    carried: int = 0  # how many of the sides stood on the lines above

    @property
    def claims(self) -> list[Claim]:
        """What this line adds to the chain."""
        pairs = zip(pairwise(self.sides), self.relations, strict=True)
        claims = [Claim(left, relation, right) for (left, right), relation in pairs]
        return claims[max(self.carried - 1, 0) :]

    @property
    def has_zero(self) -> bool:
        return any(side.is_zero for side in self.sides)

    @property
    def symbols(self) -> frozenset[str]:
        return frozenset().union(*(side.symbols for side in self.sides))


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    statements: tuple[Statement, ...] = ()
    refusal: Invalid | None = None


@dataclass
class Reader:
    """Reads in order, and remembers the names that lines define."""

    symbols: Mapping[str, Symbol]
    subjects: Collection[str] = ()
    definitions: dict[str, Definition] = field(default_factory=dict)
    fixed: Collection[str] = ()  # the names that the author has defined

    def __post_init__(self) -> None:
        self._vocabulary = self._known()
        self._defined_here: set[str] = set()  # a name from an earlier step may be defined afresh

    def lines(self, text: str, subject: Side | None = None) -> list[Line]:
        """A formula that stands alone is said to be the `subject`."""
        lines: list[Line] = []
        above, count = Statement(), 0
        for number, typed in enumerate(typed_lines(text), 1):
            chains = statements(typed.plain)
            count += sum(len(chain[::2]) for chain in chains)
            if count > MOST_FORMULAS:
                raise Invalid("too large", f"A step can hold at most {MOST_FORMULAS} formulas.")
            found = []
            try:
                for chain in chains:
                    found.append(above := self._statement(chain, above, subject))
            except Invalid as refusal:
                above = Statement()
                lines.append(Line(number, typed.text, refusal=refusal))
            else:
                lines.append(Line(number, typed.text, tuple(found)))
        return lines

    def statements(self, text: str) -> list[Statement]:
        """Of an author's lines, which must all be readable."""
        lines = self.lines(text)
        for line in lines:
            if line.refusal:
                raise Invalid(line.refusal.kind, f"In {line.text!r}: {line.refusal}")
        return [statement for line in lines for statement in line.statements]

    def fork(self) -> "Reader":
        """One for the next step, whose definitions will not reach this one."""
        return Reader(self.symbols, self.subjects, dict(self.definitions), self.fixed)

    def side(self, text: str) -> Side:
        return self._side(self._vocabulary.read(text))

    def _statement(self, chain: list[str], above: Statement, subject: Side | None) -> Statement:
        texts, relations = chain[::2], tuple(chain[1::2])
        if texts == [NOTHING]:
            return Statement()
        if not all(texts[1:]):
            raise Invalid("syntax", "A formula is missing after =, <= or >=.")
        nodes = _with_indexed_gradients(
            [self._vocabulary.read(t) for t in texts if t], self.symbols
        )
        if texts[0] and relations[:1] == ("=",) and self._is_new(nodes[0]):
            return self._defining(nodes, relations)
        sides = tuple(map(self._side, nodes))
        if texts[0] and relations:
            return Statement(sides, relations)
        if not texts[0] and above.sides:
            chained = (*above.sides, *sides), (*above.relations, *relations)
            return Statement(*chained, carried=len(above.sides))
        if subject is None:
            raise Invalid("syntax", "It claims nothing. Write an equation or an inequality.")
        return Statement((subject, *sides), relations or ("=",))

    def _is_new(self, node: ast.expr) -> bool:
        name = split(node.id)[0] if isinstance(node, ast.Name) else ""
        is_taken = name in {*self.symbols, *self.fixed, *self._defined_here, *FUNCTIONS}
        return bool(name) and not is_taken and not GRADIENT.fullmatch(name)

    def _defining(self, nodes: list[ast.expr], relations: tuple[str, ...]) -> Statement:
        name, indices = split(ast.unparse(nodes[0]))
        if len(set(indices)) < len(indices) or not re.fullmatch("[a-z]{0,2}", indices):
            raise Invalid("syntax", f"A new name takes up to two indices, as in {name}_ij.")
        others = tuple(map(self._side, nodes[1:]))
        self.definitions[name] = Definition(name, indices, others[0])
        self._defined_here.add(name)
        self._vocabulary = self._known()
        return Statement((self._side(nodes[0]), *others), relations, defines=name)

    def _known(self) -> Vocabulary:
        indices = BUILT_IN | {name: symbol.indices for name, symbol in self.symbols.items()}
        indices |= {name: len(found.indices) for name, found in self.definitions.items()}
        return Vocabulary(
            indices=indices,
            vectors=[name for name, s in self.symbols.items() if s.kind is Kind.VECTOR],
            constants=[name for name, s in self.symbols.items() if s.kind is Kind.POSITIVE],
            subjects=self.subjects,
        )

    def _side(self, node: ast.expr) -> Side:
        symbols: set[str] = set()
        definitions: list[Definition] = []
        for name, indices in map(split, names_in(node)):
            self._require_known(name, indices)
            if found := self.definitions.get(name):
                symbols |= found.side.symbols
                definitions += [*found.side.definitions, found]
            elif name in self.symbols or name not in BUILT_IN:
                symbols.add(name)
        return Side(node, frozenset(symbols), tuple(dict.fromkeys(definitions)))

    def _require_known(self, name: str, indices: str) -> None:
        gradient = GRADIENT.fullmatch(name)
        symbol = gradient[2] if gradient else name
        takes = self._vocabulary.indices.get(symbol)
        if takes is None:
            raise self._unknown(symbol)
        if indices and (len(indices) != takes or not re.fullmatch("[a-z]+", indices)):
            raise _misindexed(symbol, takes)

    def _unknown(self, word: str) -> Invalid:
        takes = self._vocabulary.indices
        stem = re.split(r"[_\d]", word)[0]
        if stem in takes:
            return _misindexed(stem, takes[stem])
        if stem in FUNCTIONS:
            return Invalid("syntax", f"{stem} needs brackets, as in {stem}(…).")
        names = [*self.symbols, *self.definitions]
        near = [name for name in names if name.lower() == stem.lower()]
        near += get_close_matches(stem[:40], names, n=1, cutoff=0.7)
        guess = f" Did you mean {as_typed(near[0], takes[near[0]])}?" if near else ""
        known = ", ".join(as_typed(name, takes[name]) for name in names[:30])
        return Invalid(
            "syntax",
            f"{word:.40} means nothing in this problem.{guess} Its symbols are {known}. "
            "Words go after a #.",
        )


def _misindexed(name: str, takes: int) -> Invalid:
    if takes:
        return Invalid("syntax", f"In this problem {name} is written {as_typed(name, takes)}.")
    return Invalid("syntax", f"In this problem there is just one {name}, and it takes no index.")


def names_in(node: ast.expr) -> Iterator[str]:
    """Apart from those of the functions that it calls."""
    match node:
        case ast.Name(name):
            yield name
        case ast.UnaryOp(_, operand):
            yield from names_in(operand)
        case ast.BinOp(left, _, right):
            yield from names_in(left)
            yield from names_in(right)
        case ast.Call(_, arguments):
            for argument in arguments:
                yield from names_in(argument)


def _with_indexed_gradients(nodes: list[ast.expr], symbols: Mapping[str, Symbol]) -> list[ast.expr]:
    """In dL/dxi = C - alpha_i, the derivative is the one in xi_i."""
    indices = {split(name)[1] for node in nodes for name in names_in(node)} - {""}
    if len(indices) != 1:
        return nodes

    def indexed(node: ast.expr) -> ast.expr:
        found = GRADIENT.fullmatch(node.id) if isinstance(node, ast.Name) else None
        if found and found[2] in symbols and symbols[found[2]].indices:
            return ast.Name(found[0] + INDEXED + min(indices))
        return node

    return list(map(indexed, nodes))


def symbols_of(claims: Iterable[Claim]) -> frozenset[str]:
    return frozenset().union(*(claim.symbols for claim in claims))
