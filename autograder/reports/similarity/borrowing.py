"""Wrong by-hand answers that are right for a classmate's variant."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from .profiles import Profile

MOST_OTHERS = 8  # who gave the same answer; with more, it points at no one classmate


class Borrowing:
    """Submissions are known by their position among the profiles."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._profiles = profiles
        self._solvers: dict[tuple[str, str], list[int]] = defaultdict(list)
        for position, profile in enumerate(profiles):
            for question in profile.solved:
                self._solvers[question, profile.variant].append(position)
        self._borrowers = Counter(answer for profile in profiles for answer in profile.fits.items())

    def pairs(self) -> Iterator[tuple[int, int]]:
        for borrower, profile in enumerate(self._profiles):
            for question, variants in profile.fits.items():
                if self._others(question, variants) <= MOST_OTHERS:
                    sources = (s for variant in variants for s in self._solvers[question, variant])
                    yield from ((min(borrower, s), max(borrower, s)) for s in sources)

    def between(self, borrower: int, source: int) -> Iterator[tuple[str, int]]:
        """Each such question, and how many others gave that answer."""
        theirs = self._profiles[source]
        for question, variants in self._profiles[borrower].fits.items():
            if theirs.variant in variants and question in theirs.solved:
                yield question, self._others(question, variants)

    def _others(self, question: str, variants: tuple[str, ...]) -> int:
        solvers = sum(len(self._solvers[question, variant]) for variant in variants)
        return solvers + self._borrowers[question, variants] - 2
