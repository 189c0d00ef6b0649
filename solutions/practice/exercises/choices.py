from autograder.authoring import Choice

huge_gamma = Choice(
    "huge_gamma",
    right="c",
    wrong={
        "a": "That would be the answer without an intercept. Does it satisfy y·alpha = 0?",
        "b": "Multipliers all at C break y·alpha = 0, and each point reaches its margin for less.",
        "d": "The multipliers are right. Far from every point f(x) is b: get b from y·f(x) = 1.",
    },
)

moved_origin = Choice(
    "moved_origin",
    right="b",
    wrong={
        "a": "Following the data takes a different b. Does either objective charge for that?",
        "c": "A free b can absorb w·shift at no cost. Can a penalised one?",
        "d": "Replace b by b - w·shift in the usual primal. Does anything in it change?",
    },
)

tenfold_accuracy = Choice(
    "tenfold_accuracy",
    right="d",
    wrong={
        "a": "The error does not fall exponentially. The estimate is a mean of independent draws.",
        "b": "That takes a square root where a square is needed.",
        "c": "That cuts the variance tenfold. The typical error is its square root.",
    },
)
