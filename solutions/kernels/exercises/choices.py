from autograder.authoring import Choice

cubic_features = Choice(
    "cubic_features",
    right="c",
    wrong={
        "a": "Lower degrees come from picking the 1 in some brackets. Is there a 1 to pick here?",
        "b": "Multiply out (x₁z₁ + x₂z₂)³. The brackets need not all give the same coordinate.",
        "d": "A finite power has a finite expansion. Multiply it out and count the terms.",
    },
)

passed_samples = Choice(
    "passed_samples",
    right="d",
    wrong={
        "a": "Mercer's condition covers every finite set of points. How many did you try?",
        "b": "Floating point keeps about 16 digits. Compare -3e-15 with the largest eigenvalue.",
        "c": "New points make a new Gram matrix, of which the samples say nothing certain.",
    },
)

narrow_kernel = Choice(
    "narrow_kernel",
    right="b",
    wrong={
        "a": "That is min(C, 1), the best that each multiplier can do alone. Is y·α = 0?",
        "c": "That is feasible, but work out Σα - ½Σα² for it and for the other feasible choices.",
        "d": "That is feasible, but the dual is a maximum, and Σα - ½Σα² is negative there.",
    },
)
