"""Who has each trait, and so which pairs are worth weighing. The work is linear in the class."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .profiles import TRAIT_BITS, Keys, Profile

HOLDER_BITS = 19
MOST_HOLDERS = 30  # a trait that more students have suggests no pair
ANSWERS_IN_A_ROW = (3, 5)

Numbers = NDArray[np.int64]
Scores = NDArray[np.float64]


class Index:
    """Submissions are known by their position among the profiles."""

    def __init__(self, profiles: Sequence[Profile], topics: int) -> None:
        self.size = len(profiles)
        self._tags = np.random.default_rng(0).integers(1 << 40, size=self.size)
        entries = np.concatenate([_entries(p, i, topics) for i, p in enumerate(profiles)])
        entries.sort()
        edges = np.searchsorted(entries, np.arange(topics + 2) << (TRAIT_BITS + HOLDER_BITS))
        keys, counts, leads = [np.array([-1])], [np.array([1])], []
        for start, end in pairwise(edges):
            part = entries[start:end]
            key, holder = part >> HOLDER_BITS, part & ((1 << HOLDER_BITS) - 1)
            first = np.flatnonzero(np.diff(key, prepend=-1))
            count = np.diff(first, append=len(key))
            keys.append(key[first[count > 1]])
            counts.append(count[count > 1])
            if len(key):
                leads.append(self._leads(holder, first, count))
        self._keys, self._counts = np.concatenate(keys), np.concatenate(counts)
        self._pairs, self._scores = _summed(leads)

    def holders(self, keys: Keys) -> Numbers:
        """How many submissions have each of these, which one at least has."""
        at = np.searchsorted(self._keys, keys, side="right") - 1
        return np.where(self._keys[at] == keys, self._counts[at], 1)

    def candidates(self, most: int) -> Iterator[tuple[int, int]]:
        for pair in self._pairs[_best(self._scores, most)].tolist():
            yield divmod(pair, self.size)

    def _leads(self, holder: Numbers, first: Numbers, count: Numbers) -> tuple[Numbers, Scores]:
        """A rough score for the pairs that share rare traits of one topic."""
        rare = np.flatnonzero((count > 1) & (count <= MOST_HOLDERS))
        # Many traits have the very same holders, whose pairs are then listed once.
        circles = np.add.reduceat(self._tags[holder], first)[rare]
        _, one_each, repeats = np.unique(circles, return_index=True, return_counts=True)
        first, count = first[rare[one_each]], count[rare[one_each]]
        found, space = [], MOST_HOLDERS * self.size
        for size in np.unique(count).tolist():
            members = holder[first[count == size, None] + np.arange(size)]
            left, right = np.triu_indices(size, 1)
            pairs = members[:, left] * self.size + members[:, right]
            found.append((pairs.ravel(), np.repeat(repeats[count == size] / (size - 1), len(left))))
            if (space := space - pairs.size) < 0:  # the rarest came first
                break
        pairs, shared = _summed(found)
        best = _best(shared, 5 * self.size + MOST_HOLDERS**2)
        return pairs[best], np.sqrt(shared[best])


def _entries(profile: Profile, holder: int, topics: int) -> Numbers:
    """Answers that are each common can be rare together, so runs of them are one more topic."""
    answers = profile.answers
    rows = [answers[i : i + n] for n in ANSWERS_IN_A_ROW for i in range(len(answers) - n + 1)]
    hashes = {hash(row) % (1 << TRAIT_BITS) for row in [*rows, answers] if row}
    keys = np.concatenate([profile.keys, np.fromiter(hashes, np.int64) + (topics << TRAIT_BITS)])
    return (keys << HOLDER_BITS) + holder


def _summed(parts: Sequence[tuple[Numbers, Scores]]) -> tuple[Numbers, Scores]:
    if not parts:
        return np.zeros(0, np.int64), np.zeros(0)
    pairs, at = np.unique(np.concatenate([pairs for pairs, _ in parts]), return_inverse=True)
    return pairs, np.bincount(at, np.concatenate([scores for _, scores in parts])).astype(float)


def _best(scores: Scores, most: int) -> Numbers:
    return np.argpartition(-scores, most)[:most] if len(scores) > most else np.arange(len(scores))
