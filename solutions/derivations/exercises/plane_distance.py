from autograder.authoring import Derivation, Formula, Frozen

exercise = Derivation(
    "plane_distance",
    symbols={"x": "vector", "b": "number", "p": "vector", "r": "number", "w": "vector"},
    given=["x = p + r w/|w|", "w.p + b = 0"],
    steps=[
        Formula(
            "score",
            "w.x + b",
            without="x b p",
            points=0.5,
            answer="""
                w.x + b = w.(p + r w/|w|) + b
                = (w.p + b) + r w.w/|w|
                = r |w|
            """,
        ),
        Formula("distance", "r", without="p", points=0.5, answer="r = (w.x + b)/|w|"),
    ],
)


@exercise.right
def in_numpy(case: Frozen) -> list[str]:
    return ["w @ x + b = np.sqrt(w @ w) * r", "r = (np.dot(w, x) + b) / np.linalg.norm(w)"]


@exercise.mistake("w·w is the square of the norm, and the step from p to x divides by the norm.")
def norm_left_squared(case: Frozen) -> list[str]:
    return ["w.x + b = r |w|^2", "r = (w.x + b)/|w|^2"]


@exercise.mistake("r is signed: it is negative on the side that w points away from.")
def sign_thrown_away(case: Frozen) -> list[str]:
    return exercise.replacing({"distance": "r = abs(w.x + b)/|w|"})


@exercise.mistake("That is the score. Doubling w and b doubles it, yet moves no point or plane.")
def score_for_distance(case: Frozen) -> list[str]:
    return exercise.replacing({"distance": "r = w.x + b"})
