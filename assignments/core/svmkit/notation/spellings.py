"""The many ways in which people type a formula, brought down to one.

What comes out has ASCII names, round brackets, @ for an inner product and ᵀ for a transpose.
"""

import re
from collections.abc import Callable, Sequence

Spellings = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta", "η": "eta",
    "θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi", "ρ": "rho",
    "σ": "sigma", "τ": "tau", "φ": "phi", "ψ": "psi", "ω": "omega",
}  # fmt: skip
CHARACTERS = str.maketrans(
    {letter: f" {name} " for letter, name in (GREEK | {"ϵ": "epsilon", "µ": "mu"}).items()}
    | {"²": "^2 ", "³": "^3 ", "ⁿ": "^n ", "½": "(1/2)", "¼": "(1/4)", "√": " sqrt"}
    | {"⟨": " dot(", "⟩": ")"}
    | dict(zip("−–·⋅∙•×∗∥{}⊤", "--@@@@**‖()T", strict=True))
)


def _nested(depth: int) -> str:
    inner = rf"[^()]|{_nested(depth - 1)}" if depth else "[^()]"
    return rf"\((?:{inner})*+\)"


GROUP = _nested(8)  # a bracket, and all up to the one that closes it
FONTS = "mathcal|mathbf|mathbb|mathrm|mathit|mathsf|boldsymbol|bm|vec|operatorname|text|textbf"
ARGUMENT = rf"\s*({GROUP}|\\[a-z]+|\w)"
BARS = (r"(\|\||\||‖)([^|‖]+)\1", r" norm(\2)")
SPELLINGS: Spellings = [
    (r"\b(?:np|numpy|math|sp|sympy)\.(?:linalg\.)?", ""),
    (r"\\(?:left|right|[bB]igg?[lr]?|limits|displaystyle)(?![a-z])", ""),
    (r"\\[,;:! ]|\\(?=[()])", " "),
    (rf"\\(?:{FONTS})(?![a-z])\s*(?:\(([^()]*)\))?", r" \1"),
    (r"\\cdot\b", "@"),
    (r"\\times\b", "*"),
    (r"\.T\b|\^\s*(?:T|\\top|\\intercal|\(\s*(?:T|\\top|\\intercal)\s*\))|'", "ᵀ"),
    (r"\\\||\\[lr]?Vert", "‖"),
    (r"\\[lr]?vert", "|"),
    (r"\\langle", " dot("),
    (r"\\rangle", ")"),
    *[(rf"\\[dt]?frac{ARGUMENT}{ARGUMENT}", r" ((\1)/(\2))")] * 4,  # one inside another
    (r"\\(?=[A-Za-z])", " "),
    (r"<([^<>=,]+,[^<>=]+)>", r" dot(\1)"),
    BARS,
    BARS,
    (r"\.dot\(", "∘dot("),
]


def plainly(text: str) -> str:
    return respelled(text.translate(CHARACTERS), SPELLINGS)


def respelled(text: str, spellings: Spellings) -> str:
    for pattern, replacement in spellings:
        text = re.sub(pattern, replacement, text)
    return text
