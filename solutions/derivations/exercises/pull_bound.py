from autograder.authoring import Bound, Derivation, Formula, Frozen

BOX = "0 <= alpha_i <= C"

exercise = Derivation(
    "pull_bound",
    symbols={
        "s_i": "number",
        "alpha_i": "number",
        "x_i": "vector",
        "y_i": "label",
        "C": "positive",
    },
    given="s_i = |alpha_i y_i x_i|",
    steps=[
        Formula(
            "size",
            "s_i",
            without="y_i C",
            given=BOX,
            points=0.5,
            answer="""
                s_i = abs(alpha_i) abs(y_i) |x_i|
                = alpha_i |x_i|
            """,
        ),
        Bound(
            "bound",
            "s_i",
            without="alpha_i y_i",
            given=BOX,
            attained="alpha_i = C",
            points=0.5,
            answer="s_i = alpha_i |x_i| <= C |x_i|",
        ),
    ],
)


@exercise.right
def by_squaring(case: Frozen) -> list[str]:
    return ["s_i^2 = alpha_i^2 x_i.x_i\ns_i = sqrt(alpha_i^2 x_i.x_i)", "C sqrt(x_i.x_i) >= s_i"]


@exercise.mistake("A norm is never negative, but a label can be.")
def label_kept(case: Frozen) -> list[str]:
    return exercise.replacing({"size": "s_i = alpha_i y_i |x_i|"})


@exercise.mistake("x_i·x_i is the square of the norm of x_i.")
def norm_squared(case: Frozen) -> list[str]:
    return ["s_i = alpha_i x_i.x_i", "s_i <= C x_i.x_i"]


@exercise.mistake("That bounds the multiplier. A point far from the origin has a longer term.")
def bounds_the_multiplier(case: Frozen) -> list[str]:
    return exercise.replacing({"bound": "s_i <= C"})
