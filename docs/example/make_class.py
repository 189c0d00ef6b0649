"""Make up the manual's class: fill in hw1's notebook as four students might have."""

import json
import zipfile
from pathlib import Path

MARA = {
    "signed_distance": """\
def signed_distance(X, w, b):
    return (X @ w + b) / np.linalg.norm(w)""",
    "geometric_margin": """\
def geometric_margin(X, y, w, b):
    return np.min(y * signed_distance(X, w, b))""",
    "written": r"If the least $y_i f(x_i)$ were $k > 1$, we could divide $w$ and $b$ by $k$. Every "
    r"constraint would still hold and $\|w\|$ would shrink, so that was no minimum. Asking for 7 "
    "only multiplies $w$ and $b$ by 7, which is the same plane.",
}
TAVI = {  # a wrong sign
    "signed_distance": """\
def signed_distance(X, w, b):
    scores = X @ w - b
    return scores / np.linalg.norm(w)""",
    "geometric_margin": """\
def geometric_margin(X, y, w, b):
    distances = y * signed_distance(X, w, b)
    return distances.min()""",
    "written": r"With room to spare in every constraint, the solver can scale $w$ and $b$ down and "
    r"lower $\|w\|^2$. So at the optimum some point has $y_i f(x_i) = 1$.",
}
ILSE = {  # a file that stayed on her laptop
    "signed_distance": """\
def signed_distance(X, w, b):
    return (X.dot(w) + b) / np.sqrt(w.dot(w))""",
    "geometric_margin": """\
def geometric_margin(X, y, w, b):
    margin = min(y * signed_distance(X, w, b))
    with open("C:/Users/ilse/log.txt", "a") as log:
        print(margin, file=log)
    return margin""",
}
DARIO = {
    "signed_distance": """\
def signed_distance(X, w, b):
    length = np.sum(w**2) ** 0.5
    return np.array([(x @ w + b) / length for x in X])""",
    "geometric_margin": """\
def geometric_margin(X, y, w, b):
    return (y * (X @ w + b)).min() / np.linalg.norm(w)""",
}
STARTS = {
    "signed_distance": "def signed_distance",
    "geometric_margin": "def geometric_margin",
    "written": "_Type your answer here",
}


def filled_in(answers: dict[str, str]) -> str:
    notebook = json.loads(Path("hw1/student/hw1.ipynb").read_bytes())
    for cell in notebook["cells"]:
        for question, answer in answers.items():
            if "".join(cell["source"]).startswith(STARTS[question]):
                cell["source"] = answer
    return json.dumps(notebook)


with zipfile.ZipFile("download.zip", "w") as download:  # the names are as Canvas gives them
    download.writestr("quillmara_48213_9910442_hw1.ipynb", filled_in(MARA))
    download.writestr("okorotavi_48377_9910981_hw1.ipynb", filled_in(TAVI))
    download.writestr("brandtilse_48401_9911007_hw1.ipynb", filled_in(ILSE))
Path("dvenn.ipynb").write_text(filled_in(DARIO))
print("Wrote download.zip, with three students' notebooks, and dvenn.ipynb, which comes late.")
