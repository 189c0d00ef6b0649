"""Right answers in many styles, with blanks where a habit can supply a number or a step."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constant:
    names: list[str]
    plain: list[str]  # ways to write it in place, of which the first is a literal


@dataclass(frozen=True)
class Helper:
    names: list[str]
    args: str
    plain: list[str]  # ways to write it in place, using only args and np


@dataclass(frozen=True)
class Exercise:
    params: str
    example: str
    wrong: str
    styles: list[str]  # the first has every blank that any other has


CONSTANTS = {
    "one": Constant(["margin", "target", "delta"], ["1.0", "1"]),
    "half": Constant(["half", "reg", "penalty_weight"], ["0.5", "(1 / 2)"]),
    "two": Constant(["power", "exponent", "degree"], ["2"]),
}

HELPERS = {
    "scores": Helper(
        ["score", "decision", "f"],
        "X, w, b",
        [
            "(X @ w + b)",
            "(np.dot(X, w) + b)",
            "(X.dot(w) + b)",
            "((X * w).sum(axis=1) + b)",
            "(np.einsum('ij,j->i', X, w) + b)",
            "np.array([np.dot(w, x) + b for x in X])",
            "(np.c_[X, np.ones(len(X))] @ np.append(w, b))",
        ],
    ),
    "norm": Helper(
        ["length", "l2", "magnitude"],
        "w",
        ["np.linalg.norm(w)", "np.sqrt(w @ w)", "np.sqrt(np.sum(w**2))", "(np.dot(w, w) ** 0.5)"],
    ),
    "clipped": Helper(
        ["relu", "positive_part", "clip_at_zero"],
        "gap",
        [
            "np.maximum(0, gap)",
            "np.clip(gap, 0, None)",
            "np.where(gap > 0, gap, 0.0)",
            "((gap + np.abs(gap)) / 2)",
            "np.array([g if g > 0 else 0.0 for g in gap])",
        ],
    ),
    "least": Helper(
        ["smallest", "worst"],
        "margins",
        ["np.min(margins)", "margins.min()", "min(margins)", "sorted(margins)[0]"],
    ),
    "total": Helper(
        ["add_up", "total_slack"], "slack", ["np.sum(slack)", "slack.sum()", "sum(slack)"]
    ),
}

POINTS = "np.array([[3.0, 4.0], [1.0, 1.0], [0.0, -1.0]])"
LABELS = "np.array([1, 1, -1])"

EXERCISES = {
    "signed_distance": Exercise(
        params="X, w, b",
        example=f"{POINTS}, np.array([3.0, 4.0]), -5.0",
        wrong="return X @ w + b",
        styles=[
            "return <scores> / <norm>",
            "values = <scores>\nsize = <norm>\nreturn values / size",
            "X, w = np.asarray(X, dtype=float), np.asarray(w, dtype=float)\n"
            "return np.divide(<scores>, <norm>)",
            "unit = w / <norm>\nreturn X @ unit + b / <norm>",
            "out = np.zeros(len(X))\nfor i in range(len(X)):\n"
            "    out[i] = (np.dot(X[i], w) + b) / <norm>\nreturn out",
        ],
    ),
    "geometric_margin": Exercise(
        params="X, y, w, b",
        example=f"{POINTS}, {LABELS}, np.array([3.0, 4.0]), -5.0",
        wrong="return np.min(np.abs(X @ w + b)) / np.linalg.norm(w)",
        styles=[
            "margins = y * <scores> / <norm>\nreturn <least>",
            "margins = y * <scores>\nreturn float(<least> / <norm>)",
            "margins = y * signed_distance(X, w, b)\nreturn <least>",
            "best = float('inf')\nfor label, value in zip(y, <scores>):\n"
            "    if label * value < best:\n        best = label * value\nreturn best / <norm>",
        ],
    ),
    "optimal_slack": Exercise(
        params="X, y, w, b",
        example=f"{POINTS}, {LABELS}, np.array([0.375, 0.5]), -1.125",
        wrong="return 1 - y * (X @ w + b)",
        styles=[
            "gap = <one> - y * <scores>\nreturn <clipped>",
            "xi = <one> - y * <scores>\nxi[xi < 0] = 0\nreturn xi",
            "m = y * <scores>\nreturn np.where(m >= <one>, 0.0, <one> - m)",
            "xi = []\nfor m in y * <scores>:\n    if m < <one>:\n        xi.append(<one> - m)\n"
            "    else:\n        xi.append(0.0)\nreturn np.array(xi)",
        ],
    ),
    "primal_objective": Exercise(
        params="X, y, w, b, C",
        example=f"{POINTS}, {LABELS}, np.array([0.375, 0.5]), -1.125, 4.0",
        wrong="return 0.5 * w @ w + C * np.mean(np.maximum(0, 1 - y * (X @ w + b)))",
        styles=[
            "gap = <one> - y * <scores>\nslack = <clipped>\n"
            "return <half> * <norm> ** <two> + C * <total>",
            "slack = optimal_slack(X, y, w, b)\nreturn <half> * np.sum(w ** <two>) + C * <total>",
            "slack = optimal_slack(X, y, w, b)\npenalty = <half> * (w @ w)\n"
            "loss = <total>\nreturn float(penalty + C * loss)",
            "cost = <half> * <norm> ** <two>\nfor m in y * <scores>:\n    if m < <one>:\n"
            "        cost += C * (<one> - m)\nreturn cost",
        ],
    ),
}

CHOICES = ['slack_of_one = "c"', "slack_of_one = 'c'", 'slack_of_one = "c"  # y * f(x) = 0']
