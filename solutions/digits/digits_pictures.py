"""The data and the pictures of the digits capstone.

The scans ship with scikit-learn, from the UCI Machine Learning Repository: Optical Recognition of
Handwritten Digits, by E. Alpaydin and C. Kaynak.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from sklearn.datasets import load_digits
from sklearn.metrics import confusion_matrix

from autograder.authoring import Array, plots

TRAINING, HELD_OUT = 30, 50  # images of each digit
SMUDGES, SMUDGE_SIZE, GRAIN = 5, 1.75, 0.05
STEPS = (75, 85, 90)  # per cent


@dataclass(frozen=True)
class Images:
    """The same images at each stage of their disguise, one in each row."""

    digits: Any  # integers
    written: Array
    printed: Array
    smudged: Array
    rotated: Array


@cache
def _scans() -> list[Array]:
    """Those of each digit, with paper at -0.5 and ink at 0.5, so that a negative is just -x."""
    pixels, digits = load_digits(return_X_y=True)
    return [pixels[digits == digit] / 16 - 0.5 for digit in range(10)]


def problem(rng: np.random.Generator) -> tuple[Images, Images]:
    """Training images and held-out ones. They share a disguise, and no scan."""
    smudges, rotation = _rotation(rng)[:SMUDGES], _rotation(rng)
    halves = [np.array_split(rng.permutation(scans), 2) for scans in _scans()]

    def images(half: int, count: int) -> Images:
        digits = rng.permutation(np.repeat(np.arange(10), count))
        written = np.array([rng.choice(halves[d][half], 2, False).mean(axis=0) for d in digits])
        printed = written * rng.choice([-1, 1], (len(digits), 1))
        smudged = printed + rng.uniform(-SMUDGE_SIZE, SMUDGE_SIZE, (len(digits), SMUDGES)) @ smudges
        smudged += rng.normal(0, GRAIN, smudged.shape)
        return Images(digits, written, printed, smudged, smudged @ rotation)

    return images(0, TRAINING), images(1, HELD_OUT)


def _rotation(rng: np.random.Generator) -> Array:
    Q, R = np.linalg.qr(rng.normal(size=(64, 64)))
    return np.asarray(Q * np.sign(np.diag(R)))  # the signs make it the same on every machine


def practice(seed: int = 0) -> tuple[Array, Array, Array, Array]:
    """X, labels, X_new and the true labels of X_new, for a problem to experiment on."""
    training, new = problem(np.random.default_rng(seed))
    return training.rotated, training.digits, new.rotated, new.digits


def _strip(ax: Axes, rows: Array) -> None:
    """Side by side, with a gap between each and the next."""
    tiles = np.pad(rows.reshape(-1, 8, 8), ((0, 0), (0, 0), (1, 1)), constant_values=np.nan)
    ax.imshow(np.hstack(list(tiles)), cmap="gray_r", vmin=-0.7, vmax=0.7)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


@plots.picture
def disguise() -> None:
    images, _ = problem(np.random.default_rng(0))
    stages = {
        "two scans,\naveraged": images.written,
        "half are\nnegatives": images.printed,
        "smudged": images.smudged,
        "rotated: what\nyou are given": images.rotated,
    }
    first = [np.argmax(images.digits == digit) for digit in range(10)]
    figure, axes = plt.subplots(4, figsize=(8.5, 3.9))
    for ax, (name, stage) in zip(axes, stages.items(), strict=True):
        _strip(ax, stage[first])
        ax.set_ylabel(name, rotation=0, ha="right", va="center")
    figure.suptitle("One training image of each digit, at each stage of its disguise")


@plots.picture
def report(classify_digits: Callable[..., Any], seed: int = 0) -> None:
    """Your classifier on the practice problem of this seed."""
    training, new = problem(np.random.default_rng(seed))
    said = classify_digits(training.rotated, training.digits, new.rotated)
    if np.shape(said) != new.digits.shape or not np.isin(said, range(10)).all():
        raise plots.Waiting("a classify_digits that gives each new image a label from 0 to 9")
    said = said.astype(int)
    counts = confusion_matrix(new.digits, said)
    wrong = np.flatnonzero(said != new.digits)
    accuracy = 100 * (len(said) - len(wrong)) / len(said)

    figure = plt.figure(figsize=(9, 4.4))
    halves = figure.add_gridspec(1, 2)
    left, right = (figure.add_subfigure(halves[side]) for side in (0, 1))
    reached = sum(accuracy >= step for step in STEPS)
    figure.suptitle(f"{accuracy:.1f}% right, which reaches {reached} of the {len(STEPS)} steps")
    ax = left.subplots()
    ax.imshow(counts**0.5, cmap="Blues", vmin=0, vmax=1.6 * HELD_OUT**0.5)
    for row, column in np.argwhere(counts):
        ax.text(column, row, counts[row, column], ha="center", va="center", fontsize=9)
    ax.set(xlabel="you said", ylabel="true digit", xticks=range(10), yticks=range(10))
    ax.set_title(f"{HELD_OUT} held-out images of each digit")
    shown = wrong[:12]
    right.suptitle(f"{len(shown)} of your {len(wrong)} errors, undisguised", fontsize=11)
    for place, i in enumerate(shown, 1):
        ax = right.add_subplot(3, 4, place)
        _strip(ax, new.written[[i]])
        ax.set_xlabel(f"{new.digits[i]} read as {said[i]}", fontsize=9)
