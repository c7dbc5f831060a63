"""Analogies a:b::c:d, answered by the nearest cosine to b - a + c."""

import hashlib
from typing import NamedTuple

import numpy as np

from gs_warehouse.embedding.arrays import rank_of, unit, workers


class Score(NamedTuple):
    """The share of n answers ranked first, and among the first five."""

    top1: float
    top5: float
    n: int

    def __str__(self) -> str:
        return f"top-1 {self.top1:.3f}, top-5 {self.top5:.3f} of {self.n:,}"


def score(ranks: np.ndarray) -> Score:
    return Score(float(np.mean(ranks == 1)), float(np.mean(ranks <= 5)), len(ranks))


def answer_ranks(
    vectors: np.ndarray, questions: np.ndarray, threads: int
) -> np.ndarray:
    """The rank (1 = best) of d for each row a, b, c, d, leaving out a, b and c."""
    vectors = unit(vectors)
    questions = np.asarray(questions, np.int64).reshape(-1, 4)
    # Questions share few communities, so take each one's cosines once.
    asked, places = np.unique(questions[:, :3], return_inverse=True)
    places = places.reshape(-1, 3)

    def ranks(at: slice) -> np.ndarray:
        a, b, c = places[at].T
        scores = cosines[b]
        scores -= cosines[a]
        scores += cosines[c]
        np.put_along_axis(scores, questions[at, :3], -np.inf, axis=1)
        return rank_of(scores, questions[at, 3])

    with workers(threads) as team:
        cosines = vectors[asked] @ vectors.T
        return np.concatenate(team.chunks(ranks, len(questions), 32))


def is_tuning_pair(a: str, b: str) -> bool:
    """A fixed half of all pairs, whatever their letter case, on which to tune.

    Tune on questions made of two tuning pairs, and report on those made of none.
    """
    return hashlib.sha256(f"{a.lower()}\t{b.lower()}".encode()).digest()[0] < 128


def questions_from(pairs: list[tuple[str, int, int]]) -> np.ndarray:
    """Every ordered two of (family, a, b) in one family, with four distinct rows."""
    questions = [
        (a, b, c, d)
        for family, a, b in pairs
        for other, c, d in pairs
        if family == other and len({a, b, c, d}) == 4
    ]
    return np.array(questions, np.int64).reshape(-1, 4)


def family_accuracy(
    vectors: np.ndarray, pairs: list[tuple[str, int, int]], threads: int
) -> dict[str, Score]:
    """The score of each family that has questions, then their plain "mean"."""
    scores = {}
    for family in sorted({pair[0] for pair in pairs}):
        questions = questions_from([pair for pair in pairs if pair[0] == family])
        if len(questions):
            scores[family] = score(answer_ranks(vectors, questions, threads))
    if scores:
        top1, top5, n = zip(*scores.values(), strict=True)
        scores["mean"] = Score(float(np.mean(top1)), float(np.mean(top5)), sum(n))
    return scores
