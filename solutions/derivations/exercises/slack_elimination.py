from autograder.authoring import Derivation, Formula, Frozen

OBJECTIVE = "P = 1/2 |w|^2 + C sum_i xi_i"

exercise = Derivation(
    "slack_elimination",
    symbols={
        "P": "number",
        "xi_i": "number",
        "w": "vector",
        "b": "number",
        "x_i": "vector",
        "y_i": "label",
        "C": "positive",
    },
    define="f_i = w.x_i + b",
    steps=[
        Formula(
            "slack",
            "xi_i",
            stated=True,
            given=OBJECTIVE,
            points=0.5,
            answer="""
                xi_i >= 1 - y_i f_i
                xi_i >= 0
                xi_i = max(0, 1 - y_i f_i)  # the least that meets both, since P grows with it
            """,
        ),
        Formula(
            "objective",
            "P",
            without="xi_i",
            given=OBJECTIVE,
            points=0.5,
            answer="P = 1/2 |w|^2 + C sum_i max(0, 1 - y_i f_i)",
        ),
    ],
)


@exercise.right
def without_a_max(case: Frozen) -> list[str]:
    return exercise.replacing({"slack": "xi_i = (1 - y_i f_i + abs(y_i - f_i))/2"})


@exercise.mistake("Each slack has two constraints. Try a point that lies well beyond the margin.")
def slack_may_be_negative(case: Frozen) -> list[str]:
    return ["xi_i = 1 - y_i f_i", "P = 1/2 |w|^2 + C sum_i (1 - y_i f_i)"]


@exercise.mistake("The slack must be at least as large as both of its lower bounds.")
def smaller_of_the_bounds(case: Frozen) -> list[str]:
    return exercise.replacing({"slack": "xi_i = min(0, 1 - y_i f_i)"})


@exercise.mistake("P holds, but the slacks are still in it. Put in what you found them to be.")
def slack_left_in(case: Frozen) -> list[str]:
    return exercise.replacing({"objective": OBJECTIVE})
