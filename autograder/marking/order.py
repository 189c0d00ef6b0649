"""Put similar answers next to each other, so that a TA marks like with like."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

MOST_COMPARED = 2000  # answers compared pair by pair; a larger class is halved first
MOST_READ = 2000  # characters of each answer


def by_similarity(texts: Sequence[str]) -> list[int]:
    """The texts' indices, in the order of the leaves of a tree that joins the closest first."""
    if len(texts) < 3:
        return list(range(len(texts)))
    # The leading word gives a text with none, such as "?", something to be compared by.
    words = TfidfVectorizer(token_pattern=r"\w+", ngram_range=(1, 2), sublinear_tf=True)
    vectors = words.fit_transform(f"answer {text[:MOST_READ]}" for text in texts)

    def ordered(rows: NDArray[np.intp]) -> list[int]:
        if len(rows) > MOST_COMPARED:
            # The first direction is only the average answer.
            spread = TruncatedSVD(2, random_state=0).fit_transform(vectors[rows])[:, -1]
            halves = np.array_split(rows[np.argsort(spread)], 2)
            return ordered(halves[0]) + ordered(halves[1])
        distances = squareform(cosine_distances(vectors[rows]), checks=False)
        return list(map(int, rows[leaves_list(linkage(distances, "average"))]))

    return ordered(np.arange(len(texts)))
