from autograder.authoring import Choice

on_the_margin = Choice(
    "on_the_margin",
    right="c",
    wrong={
        "a": "A free support vector has functional margin 1. Does the table deny that to the rest?",
        "b": "A product is 0 when either factor is. Nothing forbids both being 0 at once.",
        "d": "With no slack, (C - α)ξ is 0 whatever α is. Does anything rule out α = C?",
    },
)

always_unique = Choice(
    "always_unique",
    right="a",
    wrong={
        "b": "Give a support vector an identical twin. How may the two share their multiplier?",
        "c": "Look again at the total slack against b when no support vector is free.",
        "d": "Twin support vectors can split their multiplier, or one of them can take it all.",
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
