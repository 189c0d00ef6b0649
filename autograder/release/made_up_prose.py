"""Made-up answers to the written questions of the duality lab, for the demo and the benchmark."""

import base64
import io
import random
import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from ..kit.written import PLACEHOLDER, markers

# An answer takes one sentence from each list. Each list runs from right, through vague, to wrong.
SENTENCES = {
    "false_certificate": [
        [
            r"The Lagrangian has the term $-b \sum_i \alpha_i y_i$, and if the sum is not 0 we can "
            r"push $b$ until $L \to -\infty$.",
            r"Weak duality needs \(D(\alpha) = \min_{w,b,\xi} L\), but without the equality that "
            r"minimum is \(-\infty\), so $D(\alpha)$ is no lower bound.",
            "The step that fails is minimising over $b$:\n\n"
            r"$$L = D(\alpha) - \boxed{b \sum_i \alpha_i y_i}$$"
            "\n\nThe boxed term is unbounded unless the sum vanishes.",
            r"Their $\alpha$ is not dual feasible, so the proof does not apply.",
            "The gap is only $10^{-9}$ and not exactly 0, so this could be rounding error.",
            "Strong duality fails, because the problem is no longer convex.",
        ],
        [
            "They have found the best classifier through the origin.",
            r"With $b$ fixed, $f(x) = w \cdot x + \cancel{b}$, so they solved the SVM that has no "
            "intercept.",
            "What they solved is the soft-margin problem with $b = 0$, which can be much worse.",
            "They solved a relaxed version of the problem.",
            "They have solved the hard-margin SVM instead.",
            "",
        ],
    ],
    "primal_or_dual": [
        [
            "The dual for the first (200 unknowns, against 50,001), and the primal for the second, "
            r"where $Q$ would be $10^6 \times 10^6$.",
            "| Data | Primal | Dual | Choice |\n|---|---|---|---|\n"
            "| first | 50,001 | 200 | dual |\n| second | 21 | $10^6$ | primal |\n\n",
            r"When $n \ll d$ the dual is smaller: $Q$ is 200 by 200. With a million points $Q$ "
            "takes terabytes, so I would solve the primal with its 21 unknowns.",
            "Dual, then primal, since that is faster.",
            "I would always take the dual, because it allows kernels.",
            "The primal for the first as it has few points, and the dual for the second.",
        ],
        [
            r"The dual still needs $K = XX^\top$, which costs $O(n^2 d)$.",
            "It does not escape the features, since each entry of $Q$ is an inner product of "
            "length $d$.",
            "Yes, the dual does not depend on the number of features at all.",
            "The features matter a little in the dual too.",
            "",
        ],
    ],
}
PLOT = """\
b = np.linspace(-5, 5)
plt.plot(b, 3 - 0.8 * b)  # L as a function of b, when the sum is 0.8
plt.show()"""


def made_up_answer(question: str, rng: random.Random) -> str:
    return " ".join(rng.choice(choices) for choices in SENTENCES[question]).strip()


def write_answer(
    notebook: NotebookNode,
    question: str,
    between: Sequence[NotebookNode],
    below: Sequence[NotebookNode] = (),
) -> None:
    """In place of what stands between the question's markers."""
    start, end = (
        next(number for number, cell in enumerate(notebook.cells) if marker in cell.source)
        for marker in markers(question)
    )
    cells = between or [new_markdown_cell(PLACEHOLDER)]
    notebook.cells[start + 1 : end + 1] = [*cells, notebook.cells[end], *below]


def pasted_photograph() -> NotebookNode:
    lines = [
        r"$L = D(\alpha) - b \sum_i \alpha_i y_i$",
        r"sum $\neq 0 \ \Rightarrow\ \min_b L = -\infty$",
        "so they solved it with  $b = 0$",
    ]
    figure = Figure(figsize=(6, 3), facecolor="#f3eedf")
    for number, line in enumerate(lines):
        figure.text(0.08, 0.72 - 0.27 * number, line, size=19, color="#23407a", rotation=2)
    source = "I did this on paper:\n\n![image.png](attachment:image.png)"
    cell: NotebookNode = new_markdown_cell(source)
    cell["attachments"] = {"image.png": {"image/png": base64.b64encode(_saved(figure)).decode()}}
    return cell


def saved_plot() -> NotebookNode:
    figure = Figure(figsize=(4.5, 2.6), layout="tight")
    figure.add_subplot(xlabel="b", ylabel="L").plot([-5, 5], [7, -1])
    picture = {"image/png": base64.b64encode(_saved(figure)).decode()}
    source = f"import matplotlib.pyplot as plt\n\n{PLOT}"
    cell: NotebookNode = new_code_cell(source, outputs=[new_output("display_data", picture)])
    return cell


def printed(text: str) -> bytes:
    """A one-page PDF."""
    figure = Figure(figsize=(8.3, 5.8))
    wrapped = "\n".join(textwrap.fill(line, 80) for line in text.split("\n"))
    figure.text(0.07, 0.93, wrapped, family="monospace", va="top", parse_math=False)
    return _saved(figure, "pdf")


def _saved(figure: Figure, kind: str = "png") -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind)
    return buffer.getvalue()
