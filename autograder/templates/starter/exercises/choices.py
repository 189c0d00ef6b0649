from autograder.authoring import Choice

negative_margin = Choice(
    "negative_margin",
    right="b",
    wrong={"a": "The label is already in the margin. What does the sign of y·f(x) compare?"},
)
