from autograder.authoring import Choice

zero_alpha = Choice(
    "zero_alpha",
    right="c",
    wrong={
        "a": "A product is 0 when either factor is. Nothing forbids both being 0 at once.",
        "b": "With α = 0, the product α(y·f - 1 + ξ) is 0 wherever the point lies.",
        "d": "With α = 0, what does (C - α)ξ = 0 say of the slack?",
    },
)

always_unique = Choice(
    "always_unique",
    right="a",
    wrong={
        "b": "Give a support vector an identical twin. How may the two share their alpha?",
        "c": "Look again at the total slack against b when no support vector is free.",
        "d": "Twin support vectors can split their alpha, or one of them can take it all.",
    },
)

doubled_features = Choice(
    "doubled_features",
    right="d",
    wrong={
        "a": "Halving w keeps every score, but what does it do to ½‖w‖² beside C·Σξ?",
        "b": "Halving w makes the first term smaller. Should the second grow to keep in step?",
        "c": "That is the right direction, but the first term holds the square of ‖w‖.",
    },
)
