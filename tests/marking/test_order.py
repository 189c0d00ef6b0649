import random
from itertools import groupby

import pytest

from autograder.marking import order

TOPICS = [
    "scaling the weights inflates every margin without moving the plane",
    "noise and outliers lead to overfitting on unseen test data",
    "kernels map points into some higher dimensional feature space",
    "nobody knows, I ran out of time for this question",
]


@pytest.mark.parametrize("most_compared, most_runs", [(2000, 4), (30, 8)])
def test_similar_answers_come_next_to_each_other(monkeypatch, most_compared, most_runs):
    monkeypatch.setattr(order, "MOST_COMPARED", most_compared)
    rng = random.Random(0)
    topics = [rng.randrange(4) for _ in range(60)]
    texts = [" ".join(rng.sample(TOPICS[topic].split(), 7)) for topic in topics]
    found = order.by_similarity(texts)
    assert sorted(found) == list(range(60))
    assert len(list(groupby(topics[index] for index in found))) <= most_runs


@pytest.mark.parametrize("texts", [[], ["?"], ["?", "!", "…"], ["", "锅", "a", "a"]])
def test_answers_with_no_words_are_ordered_too(texts):
    assert sorted(order.by_similarity(texts)) == list(range(len(texts)))
