"""The bodies of the notebook's model answers, written as a student of that one SVM would."""

from ._formulation import Formulation, Intercept, Loss, family

SPLIT = "alpha, beta = np.split(alpha, 2)"


def pull(svm: Formulation) -> list[str]:
    """Lines that give `pull`, each point's coefficient in w."""
    return [SPLIT, "pull = alpha - beta"] if svm.loss is Loss.TUBE else ["pull = alpha * y"]


def scores(svm: Formulation) -> str:
    return "f = X @ w" if svm.intercept is Intercept.ABSENT else "f = X @ w + b"


@family.text
def my_primal_model(svm: Formulation) -> str:
    slack = {
        Loss.SQUARED: "margin - y * f",
        Loss.TUBE: "np.maximum(0, abs(y - f) - margin)",
    }.get(svm.loss, "np.maximum(0, margin - y * f)")
    terms = ["w @ w / 2", "np.sum(C * xi**2)" if svm.loss.is_quadratic else "np.sum(C * xi)"]
    if svm.intercept is Intercept.PENALISED:
        terms.insert(1, "b**2")
    return "\n".join([scores(svm), f"xi = {slack}", f"return xi, {' + '.join(terms)}"])


@family.text
def my_dual_value_model(svm: Formulation) -> str:
    terms = ["np.sum(margin * alpha)", "w @ w / 2"]
    if svm.loss is Loss.TUBE:
        terms[:1] = ["y @ pull", "np.sum(margin * (alpha + beta))"]
    if svm.intercept is Intercept.PENALISED:
        terms.append("pull.sum() ** 2 / 4")
    if svm.loss.is_quadratic:
        terms.append("np.sum(alpha**2 / (4 * C))")
    return "\n".join([*pull(svm), "w = X.T @ pull", f"return {' - '.join(terms)}"])


@family.text
def my_qp_model(svm: Formulation) -> str:
    is_tube = svm.loss is Loss.TUBE
    lines = ["n = len(y)", "K = X @ X.T"]
    if svm.intercept is Intercept.PENALISED:
        lines[-1] += " + 0.5"
    if is_tube:
        lines += ["P = np.block([[K, -K], [-K, K]])", "q = np.append(margin - y, margin + y)"]
    else:
        diagonal = " + np.eye(n) / (2 * C)" if svm.loss.is_quadratic else ""
        lines += [f"P = np.outer(y, y) * K{diagonal}", "q = -margin * np.ones(n)"]
    lines += {
        Loss.HINGE: [
            "G = np.vstack([-np.eye(n), np.eye(n)])",
            "h = np.append(np.zeros(n), C * np.ones(n))",
        ],
        Loss.SQUARED_HINGE: ["G, h = -np.eye(n), np.zeros(n)"],
        Loss.SQUARED: ["G, h = None, None"],
        Loss.TUBE: [
            "G = np.vstack([-np.eye(2 * n), np.hstack([np.eye(n), np.eye(n)])])",
            "h = np.append(np.zeros(2 * n), C * np.ones(n))",
        ],
    }[svm.loss]
    equality = "None, None"
    if svm.intercept is Intercept.FREE:
        equality = "[np.repeat([1, -1], n)], [0]" if is_tube else "[y], [0]"
    return "\n".join([*lines, f"return P, q, G, h, {equality}"])


@family.text
def my_classifier_model(svm: Formulation) -> str:
    from_slackness = {
        Loss.HINGE: [
            "on_margin = (alpha > 1e-6) & (alpha < C - 1e-6)",
            "return w, np.mean((y * margin - X @ w)[on_margin])",
        ],
        Loss.SQUARED_HINGE: [
            "votes = y * (margin - alpha / (2 * C)) - X @ w",
            "return w, np.mean(votes[alpha > 1e-6])",
        ],
        Loss.SQUARED: ["return w, np.mean(y * (margin - alpha / (2 * C)) - X @ w)"],
        Loss.TUBE: [
            "on_edge = (alpha + beta > 1e-6) & (alpha + beta < C - 1e-6)",
            "return w, np.mean((y - np.sign(pull) * margin - X @ w)[on_edge])",
        ],
    }
    intercept = {
        Intercept.FREE: from_slackness[svm.loss],
        Intercept.PENALISED: ["return w, pull.sum() / 2"],
        Intercept.ABSENT: ["return w, 0.0"],
    }
    return "\n".join([*pull(svm), "w = X.T @ pull", *intercept[svm.intercept]])


@family.text
def my_kkt_model(svm: Formulation) -> str:
    lines = [*pull(svm), scores(svm)]
    rooms, multipliers = ["room"], ["alpha"]
    if svm.loss is Loss.TUBE:
        lines.append("under, over = margin + xi - y + f, margin + xi + y - f")
        rooms, multipliers = ["under", "over"], ["alpha", "beta"]
    else:
        lines.append("room = y * f - margin + xi")
    slopes = ["w - X.T @ pull"]
    if svm.intercept is not Intercept.ABSENT:
        slopes.append("pull.sum()" if svm.intercept is Intercept.FREE else "2 * b - pull.sum()")
    if svm.loss.is_quadratic:
        slopes.append("2 * C * xi - alpha")
    else:
        lines.append(f"mu = C - {' - '.join(multipliers)}")
        rooms, multipliers = [*rooms, "xi"], [*multipliers, "mu"]
    products = [f"{by} * {room}" for by, room in zip(multipliers, rooms, strict=True)]
    verdicts = {
        "primal_feasibility": f"{_stacked(rooms)}.min() >= -tol",
        "dual_feasibility": f"{_stacked(multipliers)}.min() >= -tol",
        "stationarity": "abs(slopes).max() <= tol",
        "complementary_slackness": "abs(products).max() <= tol",
    }
    lines.append(f"slopes = {_stacked(slopes)}")
    if svm.loss is Loss.SQUARED:
        verdicts["primal_feasibility"] = "abs(room).max() <= tol"
        verdicts["dual_feasibility"] = verdicts["complementary_slackness"] = "True"
    else:
        lines.append(f"products = {_stacked(products)}")
    entries = [f'    "{key}": {verdict},' for key, verdict in verdicts.items()]
    return "\n".join([*lines, "return {", *entries, "}"])


def _stacked(arrays: list[str]) -> str:
    return f"np.hstack([{', '.join(arrays)}])" if len(arrays) > 1 else arrays[0]
