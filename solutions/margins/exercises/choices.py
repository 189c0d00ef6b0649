from autograder.authoring import Choice

slack_of_one = Choice(
    "slack_of_one",
    right="c",
    wrong={
        "a": "On the corridor's edge the functional margin y·f(x) is 1. What slack does it need?",
        "b": "That holds for slacks strictly between 0 and 1. Work out y·f(x) for this one.",
        "d": "A point on the far edge has y·f(x) = -1. How much slack does it need?",
    },
)

not_a_bound = Choice(
    "not_a_bound",
    right="b",
    wrong={
        "a": "For m < 0 the hinge is above 1, and it is never negative.",
        "c": "In base 2 the logistic loss is exactly 1 at m = 0, and it rises to the left.",
        "d": "Squared loss overcharges on the right, but does it ever fall below the 0-1 loss?",
    },
)

matching_price = Choice(
    "matching_price",
    right="a",
    wrong={
        "b": "That would match a sum of hinges. Pegasos's objective has their mean.",
        "c": "1/(2λ) matches λ‖w‖² plus a sum of hinges, which is another objective.",
        "d": "That is λn. Should a stronger penalty on w make slack dearer, or cheaper?",
    },
)
