import csv
from pathlib import Path

import numpy as np

from gs_warehouse.embedding.analogies import (
    answer_ranks,
    is_tuning_pair,
    questions_from,
)
from gs_warehouse.embedding.arrays import unit

SEED_PAIRS = Path(__file__).parents[2] / "seeds" / "analogy_pairs.csv"


def test_ranks_equal_a_sort_by_cosine(rng):
    vectors = unit(rng.normal(size=(40, 6)))
    questions = np.array([rng.choice(40, 4, replace=False) for _ in range(100)])
    wanted = []
    for a, b, c, d in questions:
        order = np.argsort(-vectors @ (vectors[b] - vectors[a] + vectors[c]))
        wanted.append([row for row in order if row not in (a, b, c)].index(d) + 1)
    assert answer_ranks(vectors, questions, 2).tolist() == wanted


def test_identical_vectors_answer_nothing():
    assert answer_ranks(np.ones((9, 2)), np.array([[0, 1, 2, 3]]), 1).tolist() == [6]


def test_no_questions_have_no_ranks():
    assert answer_ranks(np.eye(4), questions_from([]), 1).shape == (0,)


def test_questions_stay_in_a_family_and_have_four_names():
    pairs = [("x", 0, 1), ("x", 2, 1), ("x", 3, 4), ("y", 5, 6)]
    wanted = [[0, 1, 3, 4], [2, 1, 3, 4], [3, 4, 0, 1], [3, 4, 2, 1]]
    assert questions_from(pairs).tolist() == wanted


def test_each_half_of_the_seed_pairs_has_as_many_analogies_as_the_paper():
    with SEED_PAIRS.open(encoding="utf-8") as file:
        seeds = [(row["family"], row["a"], row["b"]) for row in csv.DictReader(file)]
    assert len({(family, a.lower()) for family, a, _ in seeds}) == len(seeds)
    rows = {}
    for half in (True, False):
        pairs = [
            (family, rows.setdefault(a, len(rows)), rows.setdefault(b, len(rows)))
            for family, a, b in seeds
            if is_tuning_pair(a.upper(), b) == is_tuning_pair(a, b.upper()) == half
        ]
        assert len(questions_from(pairs)) >= 4392
