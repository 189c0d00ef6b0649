"""Move random samples to where some claims hold, changing as few numbers as will do.

This is Newton's method. Whenever the equations hold, the inequality that is most broken becomes one
of them. Symbols move in a given order, and a later one only if the earlier ones cannot do the job.
So small numbers stay small, and equivalent linear equations take one start to one place.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..notation.invalid import too_large
from .lines import Claim, Side
from .samples import Samples
from .scope import Comparison, Scope
from .symbols import GRADIENT
from .values import Numbers, Work

MOST_ROUNDS, MOST_ROWS = 20, 200
STEP = 2.0**-15  # of a central difference
LEAST_PIVOT, SETTLED = 1e-6, 1e-11


@dataclass(frozen=True)
class System:
    """Claims as rows of numbers: one for each entry that they speak of."""

    claims: Sequence[Claim]
    work: Work
    formulas: Mapping[str, Side] = field(default_factory=dict)

    def owners(self, samples: Samples) -> Numbers:
        """The number of each row's claim."""
        counts = [rows.excess.shape[1] for rows in self._compared(samples[:1], self.claims)]
        if sum(counts) > MOST_ROWS:
            raise too_large()
        return np.repeat(np.arange(len(counts)), counts)

    def settled(
        self,
        samples: Samples,
        order: Sequence[str],
        *,
        targets: Numbers | None = None,
        pinned: Numbers | None = None,
    ) -> tuple[Samples, Numbers]:
        """The samples as moved, and which of them got there.

        An equation or a `pinned` row is brought to its target, and any other row to at least that.
        """
        if not self.claims:
            return samples, np.ones(len(samples), bool)
        owners = self.owners(samples)
        goals = np.zeros((len(samples), len(owners))) if targets is None else targets
        held = np.zeros(goals.shape, bool) if pinned is None else pinned.copy()
        held |= np.array([claim.relation == "=" for claim in self.claims])[owners]
        arrived, moving = np.zeros(len(samples), bool), np.arange(len(samples))
        slopes: dict[str, Numbers] = {}  # kept for as long as they prove exact

        def slopes_now() -> Iterator[tuple[str, Numbers]]:
            for name in self._movable(samples, order):
                if name not in slopes:
                    found = self._slopes(samples[moving], name, owners)
                    slopes[name] = np.zeros((len(samples), *found.shape[1:]))
                    slopes[name][moving] = found
                yield name, slopes[name][moving] * held[moving, :, None]

        for _ in range(MOST_ROUNDS):
            compared = self._compared(samples[moving], self.claims)
            error = np.hstack([rows.excess for rows in compared]) - goals[moving]
            is_off = abs(error) > SETTLED * np.hstack([rows.size for rows in compared])
            is_ready = ~(is_off & held[moving]).any(axis=1, keepdims=True)
            if not is_ready.all():
                slopes.clear()
            broken = np.where(is_ready & is_off, error, 0)
            held[moving, broken.argmin(axis=1)] |= broken.min(axis=1) < 0
            is_short = (is_off & held[moving]).any(axis=1)
            is_finite = np.isfinite(error).all(axis=1)
            arrived[moving[is_finite & ~is_short]] = True
            error = (error * held[moving])[is_finite & is_short]
            moving = moving[is_finite & is_short]
            if not len(moving):
                break
            steps, is_solved = _steps(slopes_now(), error, self.work)
            for name, step in steps.items():
                array = samples.values[name].array.copy()
                array[moving] = _tidied(array[moving] - step.reshape(array[moving].shape))
                samples = samples.having(name, array)
            if not len(moving := moving[is_solved]):
                break
        return samples, arrived

    def rank(self, samples: Samples, order: Sequence[str]) -> int:
        """How many numbers of these symbols the claims fix, as equations, near most samples."""
        if not self.claims:
            return 0
        owners = self.owners(samples)
        elimination = _Elimination(len(samples), len(owners), self.work)
        for name in self._movable(samples, order):
            if elimination.free.any():
                elimination.add(self._slopes(samples, name, owners))
        return int(np.median((~elimination.free).sum(axis=1)))

    def _compared(self, samples: Samples, claims: Sequence[Claim]) -> list[Comparison]:
        return list(map(Scope(samples, self.work, self.formulas).compare, claims))

    def _depends_on(self, claim: Claim) -> frozenset[str]:
        functions = [found[1] for found in map(GRADIENT.fullmatch, claim.symbols) if found]
        inside = [self.formulas[name].symbols for name in functions if name in self.formulas]
        return claim.symbols.union(*inside)

    def _movable(self, samples: Samples, order: Sequence[str]) -> list[str]:
        used = frozenset().union(*map(self._depends_on, self.claims))
        return [name for name in order if name in used and name in samples.values]

    def _slopes(self, samples: Samples, name: str, owners: Numbers) -> Numbers:
        """By sample, row and entry of that symbol."""
        numbers = [k for k, claim in enumerate(self.claims) if name in self._depends_on(claim)]
        compared = self._compared(
            samples.nudged(name, STEP, -STEP), [self.claims[k] for k in numbers]
        )
        excess = np.hstack([rows.excess for rows in compared])
        up, down = excess.reshape(len(samples), 2, -1, excess.shape[1]).transpose(1, 0, 3, 2)
        slopes = np.zeros((len(samples), len(owners), up.shape[2]))
        slopes[:, np.isin(owners, numbers)] = (up - down) / (2 * STEP)
        return np.where(np.isfinite(slopes), slopes, 0)


def _steps(
    slopes: Iterator[tuple[str, Numbers]], error: Numbers, work: Work
) -> tuple[dict[str, Numbers], Numbers]:
    """What to take from each symbol to remove the error, and in which samples that can be done."""
    elimination = _Elimination(len(error), error.shape[1], work)
    pivots, is_solved = {}, np.zeros(len(error), bool)
    for name, columns in slopes:
        pivots[name] = elimination.add(columns)
        left = abs(elimination.applied(error) * elimination.free).max(axis=1)
        if (is_solved := left <= LEAST_PIVOT * abs(error).max(axis=1)).all():
            break
    solution = elimination.applied(error)
    steps = {
        name: np.take_along_axis(solution, rows, axis=1) * (rows >= 0)
        for name, rows in pivots.items()
    }
    return steps, is_solved


class _Elimination:
    """Gauss-Jordan elimination of one matrix for each sample, whose columns arrive in turn."""

    def __init__(self, count: int, rows: int, work: Work) -> None:
        self.work = work
        self.free = np.ones((count, rows), bool)  # the rows with no pivot yet
        self._operations: Numbers = np.tile(np.eye(rows), (count, 1, 1))

    def applied(self, column: Numbers) -> Numbers:
        return np.asarray((self._operations @ column[:, :, None])[:, :, 0])

    def add(self, columns: Numbers) -> Numbers:
        """The row of each column's pivot, or -1."""
        pivots = np.full((len(columns), columns.shape[2]), -1)
        for k in range(columns.shape[2]):
            column = self.applied(columns[:, :, k])
            sizes = abs(column) * self.free
            some = np.flatnonzero(sizes.max(axis=1) > LEAST_PIVOT)
            rows = sizes.argmax(axis=1)[some]
            self.work.spend(self._operations.size // 4)
            scaled = self._operations[some, rows] / column[some, rows, None]
            self._operations[some] -= column[some, :, None] * scaled[:, None, :]
            self._operations[some, rows] = scaled
            self.free[some, rows] = False
            pivots[some, k] = rows
        return pivots


def _tidied(array: Numbers) -> Numbers:
    """Without the rounding error on numbers such as 0 and 1.5."""
    rounded = np.round(array * 2**20) / 2**20 + 0.0
    return np.where(abs(array - rounded) < 1e-13, rounded, array)
