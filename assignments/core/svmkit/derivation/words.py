"""From one side of a relation to a syntax tree, in which each name is a symbol and its indices."""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..notation.invalid import Invalid
from ..notation.reading import NUMBER, SUM, Grammar, tree
from ..notation.spellings import GROUP, Spellings, respelled
from .symbols import INDEXED

FUNCTIONS = dict.fromkeys(["dot", "outer", "max", "min"], 2) | dict.fromkeys(
    ["sum", "norm", "abs", "sqrt", "exp", "log", "diag", "transpose"], 1
)
LONGEST_WORD = 60
GRAMMAR = Grammar(FUNCTIONS, deepest=60, has_sums=True)
ALIASES = {"X": "x", "N": "n", "k": "K", "epsilon": "eps", "varepsilon": "eps", "eps": "epsilon"}
NAMES = r"\(\s*[A-Za-z]\w*(?:\s*[,;]\s*[A-Za-z]\w*)*\s*\)"
VARIABLE = r"([A-Za-z]+)(_[a-z])?"
SUBSCRIPTS: Spellings = [
    (r"_\(\s*([ijkl])\s*,?\s*([ijkl])\s*\)|_([ijkl])_([ijkl])\b", r"_\1\2\3\4 "),
    (r"(?<!nabla)(?<!grad)_\(\s*(\w+)\s*\)", r"_\1 "),
    (rf"(norm{GROUP}(?:\^2|\^\(2\))?)\s*_2", r"\1"),
    (r"(norm\([^(),]+),\s*2\)", r"\1)"),
]
CALLS: Spellings = [
    (r"\b(max|min)imum\b", r"\1"),
    (rf"({GROUP})\s*[_^](?:\+|\(\+\))", r" max(0, \1)"),
    (r"\b(?:inner|matmul)\(", "dot("),
    (rf"\bsquare({GROUP})", r"(\1^2)"),
    (r",\s*axis\s*=\s*0\s*\)", ")"),
    (r"\.sum\(\s*(?:axis\s*=\s*0\s*)?\)", "∘sum()"),
    (r"\bones\(\w+\)|(?<![\w.^])1(?=\s*ᵀ)|(?<=ᵀ)\s*1(?![\d.])", " ones"),
    (r"\beye\(\w+\)", "I"),
]
GRADIENTS: Spellings = [
    (r"\b(?:nabla|grad|partial)_\(\s*([A-Za-z]+)\s*(_[a-z])?\s*\)", r"grad_\1\2 "),
    (rf"\b(?:nabla|grad|partial)_{VARIABLE}\s*(?:([A-Z])|\(([A-Z])\))", r" d\3\4_d\1\2 "),
    (rf"\b(?:nabla|grad)_(?:L_)?{VARIABLE}", r" dL_d\1\2 "),
    (rf"\b(?:diff|grad)\(\s*([A-Z])\s*,\s*{VARIABLE}\s*\)", r" d\1_d\2\3 "),
    (r"\bpartial\s*", "d"),
    (r"\(\(\(\s*(d\s*[A-Z]?)\s*\)\)/\(\(\s*(d\s*\w+)\s*\)\)\)", r" \1/\2 "),
    (r"\(\s*(d\s*[A-Z])\s*\)(?=\s*/)|\(\s*(d\s*/\s*d\s*\w+)\s*\)", r" \1\2 "),
    (rf"\bd\s*([A-Z])\s*/\s*d\s*{VARIABLE}", r" d\1_d\2\3 "),
    (rf"\bd\s*([A-Z])\s*/\s*\(\s*d\s*{VARIABLE}\s*\)", r" d\1_d\2\3 "),
    (rf"\bd\s*/\s*d\s*{VARIABLE}\s*(?:([A-Z])\b|\(([A-Z])\))", r" d\3\4_d\1\2 "),
]
ADVICE = {
    r"\b(?:max|min|inf|sup|argm\w+)(?:_|\s+[^\s(])|(?i:m..imi[sz]e)": (
        "Leave out the max or min over the variables, and write only the objective."
    ),
    r"\b(?:if|else|otherwise|when|or|cases)\b": "A line cannot have cases. Use max(…) or min(…).",
    r"\^\s*\(?\s*(?:\*|star|ast)": "Leave out the star, and use the symbols of the question.",
    r"sum_\(|sum_[a-z]+\s*\^": "A sum runs over all the points. Write it as sum_i or sum_ij.",
    r"[=<>]": "A relation cannot stand inside brackets. Check that each is closed.",
    r"[|‖]": "Its bars do not pair up. You can write norm(…) or abs(…) in their place.",
}


@dataclass(frozen=True)
class Vocabulary:
    indices: Mapping[str, int]  # how many each known name takes
    vectors: Collection[str]
    constants: Collection[str]  # the positive symbols
    subjects: Collection[str]  # which may be written with their arguments, as in L(w, b)

    def read(self, side: str) -> ast.expr:
        text = respelled(respelled(side, SUBSCRIPTS), CALLS)
        text = re.sub(r"\b(\w+)\(\s*x_([a-z])\s*(?:,\s*x_([a-z])\s*)?\)", self._at_points, text)
        text = re.sub(rf"\b([A-Za-z]\w*)\s*{NAMES}", self._without_arguments, text)
        text = respelled(text, GRADIENTS)
        for pattern, advice in ADVICE.items():
            if re.search(pattern, text):
                raise Invalid("syntax", advice)
        for name in self.constants:  # nobody means (u/2) C by u/2C
            below = rf"\d+{name}(?:_[a-z])?"
            text = re.sub(rf"/\s*({below})(?!\w|\s*\^|\s*\*\*)", r"/(\1)", text)
        text = re.sub(r"sum\b(?!\()", SUM, text)
        text = re.sub(rf"{NUMBER}|[A-Za-z]\w*", self._spelt_out, text, flags=re.ASCII)
        return tree(self._with_tight_dots(text), GRAMMAR, side)

    def _meant(self, name: str) -> str:
        return name if name in self.indices else ALIASES.get(name, name)

    def _at_points(self, found: re.Match[str]) -> str:
        """f(x_i) as f_i, and K(x_i, x_j) as K_ij."""
        name, indices = self._meant(found[1]), found[2] + (found[3] or "")
        return f" {name}_{indices} " if self.indices.get(name) == len(indices) else found[0]

    def _without_arguments(self, found: re.Match[str]) -> str:
        name = found[1]
        is_new = not self._pieces(name) and found.start() == 0 and found.end() == len(found.string)
        return name if is_new or name.removeprefix("d") in self.subjects else found[0]

    def _spelt_out(self, found: re.Match[str]) -> str:
        word = found[0]
        if not word[0].isalpha() or word == SUM:
            return word
        if gradient := re.fullmatch(r"d([A-Z])_?d([A-Za-z]+)(?:_([a-z]))?", word):
            name = f"d{gradient[1]}_d{self._meant(gradient[2])}"
            return name + INDEXED + gradient[3] if gradient[3] else name
        return " ".join(self._pieces(word)) or re.sub(r"_(?=[ijkl]{1,2}$)", INDEXED, word)

    def _pieces(self, word: str) -> list[str]:
        """Known names that were run together, as in alpha_iy_i. None, unless all are known."""
        pieces, at = [], 0
        while at < len(word) <= LONGEST_WORD:
            matches = [(m, name) for name, form in self._forms if (m := form.match(word, at))]
            if not matches:
                return []
            match, name = max(matches, key=lambda pair: pair[0].end())
            indices = "".join(filter(None, match.groups()))
            pieces.append(name + INDEXED + indices if indices else name)
            at = match.end()
        return pieces

    @cached_property
    def _forms(self) -> list[tuple[str, re.Pattern[str]]]:
        """Of two that are as long, the first counts: xi is the slack before it is x_i."""
        names = {name: name for name in self.indices}
        names |= {alias: self._meant(alias) for alias in ALIASES}
        known = [(typed, name) for typed, name in names.items() if name in self.indices]
        forms = [(name, typed) for typed, name in known] + [(f, f) for f in FUNCTIONS]
        for typed, name in known:
            if count := self.indices[name]:
                forms.append((name, f"{typed}(?:_([a-z]{{{count}}})|([ij]{{{count}}}))"))
        forms.append(("sum", "sum_([ijkl]{1,3}|[mnpq]{2}$|[a-z])"))
        return [(name, re.compile(form)) for name, form in forms]

    def _with_tight_dots(self, text: str) -> str:
        """w.x_i binds tighter than ^ and /."""
        names = [f"{v}{INDEXED}[a-z]" if self.indices[v] else v for v in self.vectors]
        if not names:
            return text
        vector = rf"\b(?:{'|'.join(names)})\b"
        return re.sub(rf"(?<![.@ᵀ])({vector}\s*(?:ᵀ\s*@?|[.@])\s*{vector})", r"(\1)", text)
