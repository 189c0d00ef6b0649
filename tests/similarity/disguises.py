"""Ways to pass off another's work. Each takes that work and the copier's own, and gives a copy."""

import ast
import random
import re

from tests.similarity.students import Work

SYNONYMS = {
    "because": "since", "since": "as", "So": "Thus", "Therefore": "So", "solved": "handled",
    "use": "take", "only": "just", "problem": "task", "term": "part", "would": "will",
    "first": "1st", "second": "2nd", "still": "always", "fails": "breaks", "unknowns": "variables",
}  # fmt: skip


def renamed(source, rng):
    """Its comments go too."""
    tree = ast.parse(source)
    inside = [n for f in functions_in(tree) for n in ast.walk(f) if isinstance(n, ast.Name)]
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own = sorted({n.id for n in inside if isinstance(n.ctx, ast.Store)} - arguments)
    stem = rng.choice(["tmp", "val", "my_var", "item", "arr"])
    for node in inside:
        if node.id in own:
            node.id = f"{stem}{own.index(node.id)}"
    return ast.unparse(tree)


def functions_in(tree):
    return [node for node in tree.body if isinstance(node, ast.FunctionDef)]


def reordered(source, rng):
    tree = ast.parse(source)
    for body in (function.body for function in functions_in(tree)):
        for i in range(len(body) - 1):
            pair = body[i : i + 2]
            if all(isinstance(s, ast.Assign) for s in pair) and _are_independent(*pair):
                body[i : i + 2] = pair[::-1]
    return ast.unparse(tree)


def _are_independent(first, second):
    def names(node):
        return {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}

    return not (names(first.targets[0]) & names(second) or names(second.targets[0]) & names(first))


def padded(source, rng):
    tree = ast.parse(source)
    idle = ["count = 0", "debug = False", "assert len(y) > 0", "y = np.asarray(y)", "seen = []"]
    for function in functions_in(tree):
        for line in rng.sample(idle, 2):
            function.body.insert(rng.randrange(len(function.body)), ast.parse(line).body[0])
    return ast.unparse(tree)


def respelled(source, rng):
    """`@` and np.dot change places, as do np.sum and the method."""

    class Respeller(ast.NodeTransformer):
        def visit_BinOp(self, node):
            self.generic_visit(node)
            if isinstance(node.op, ast.MatMult):
                return ast.Call(ast.Name("np.dot"), [node.left, node.right], [])
            return node

        def visit_Call(self, node):
            self.generic_visit(node)
            if ast.unparse(node.func) == "np.dot":
                return ast.BinOp(node.args[0], ast.MatMult(), node.args[1])
            if ast.unparse(node.func) == "np.sum":
                return ast.Call(ast.Attribute(node.args[0], "sum"), node.args[1:], node.keywords)
            return node

    return ast.unparse(Respeller().visit(ast.parse(source)))


def reworded(text):
    return re.sub(r"\w+", lambda word: SYNONYMS.get(word[0], word[0]), text)


def _all_code(*steps):
    def disguise(work, own, rng):
        code = dict(work.code)
        for step in steps:
            code = {name: step(source, rng) for name, source in code.items()}
        return Work(code, own.written)

    return disguise


def everything_reworded(work, own, rng):
    code = _all_code(renamed)(work, own, rng).code
    return Work(code, {name: reworded(text) for name, text in work.written.items()})


def the_hard_half(work, own, rng):
    hard = ("solve_dual", "recover_bias", "check_kkt", "duality_gap")
    return Work(own.code | {name: renamed(work.code[name], rng) for name in hard}, own.written)


DISGUISES = {
    "renamed": _all_code(renamed),
    "renamed, with the writing reworded": everything_reworded,
    "renamed, reordered and padded": _all_code(renamed, reordered, padded),
    "renamed and respelled": _all_code(renamed, respelled),
    "four functions only, renamed": the_hard_half,
}


def mirrored(source, rng):
    """Half of the sums, products and comparisons are written the other way round."""
    opposite = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
    tree = ast.parse(source)
    for node in (node for node in ast.walk(tree) if rng.random() < 0.5):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mult):
            if not any(isinstance(part, ast.List) for part in ast.walk(node)):
                node.left, node.right = node.right, node.left
        elif isinstance(node, ast.Compare) and [type(op) in opposite for op in node.ops] == [True]:
            node.left, node.comparators = node.comparators[0], [node.left]
            node.ops = [opposite[type(node.ops[0])]()]
    return ast.unparse(tree)


def split_into_steps(source, rng):
    """Half of the statements that begin with a compound operand give it a line of its own."""
    tree = ast.parse(source)
    for function in functions_in(tree):
        for number, statement in enumerate(list(function.body)):
            value = getattr(statement, "value", None)
            is_compound = isinstance(value, ast.BinOp) and not isinstance(value.left, ast.Name)
            if is_compound and not isinstance(value.left, ast.Constant) and rng.random() < 0.5:
                step = ast.parse(f"step{number} = {ast.unparse(value.left)}").body[0]
                function.body.insert(function.body.index(statement), step)
                value.left = ast.Name(f"step{number}")
    return ast.unparse(tree)


def every_other_answer(work, own, rng):
    taken = {name: work.code[name] for name in list(work.code)[::2]}
    code = _all_code(renamed, reordered)(Work(taken, {}), own, rng).code
    return Work(own.code | code, own.written)


# The weights were not chosen with these in view.
UNSEEN = {
    "renamed and mirrored": _all_code(renamed, mirrored),
    "split into steps and renamed": _all_code(split_into_steps, renamed),
    "every other answer, renamed and reordered": every_other_answer,
}


def plant(works, disguises, copies, seed):
    """Some of `works` become copies of others. Returns each pair's disguise, by their positions."""
    rng, planted = random.Random(seed), {}
    chosen = rng.sample(range(len(works)), 2 * copies)
    for number, (source, copier) in enumerate(zip(chosen[::2], chosen[1::2], strict=True)):
        name = list(disguises)[number % len(disguises)]
        works[copier] = disguises[name](works[source], works[copier], rng)
        planted[min(source, copier), max(source, copier)] = name
    return planted
