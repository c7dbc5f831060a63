"""Each ad hoc macro against gensim, at 40,000 synthetic communities.

A macro runs on an open connection. gensim loads the exported binary vectors and
answers the same question; it is handed the user's pairs, the communities' sizes and
the sorted scores for nothing. Both must give the same answer.

    python benchmarks/macros.py WORKSPACE [--users N]

The workspace is built if it is new, and can be used again.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from gensim.models import KeyedVectors
from pyarrow import parquet

from gs_warehouse.embedding.arrays import unit
from gs_warehouse.synthetic.communities import plant_communities
from gs_warehouse.synthetic.matrix import planted_counts
from gs_warehouse.vectors.files import write_vectors
from gs_warehouse.workspace import Workspace

COMMUNITIES = 40_000
DIMENSIONS = 150
PAIRS_A_USER = 9
ROUNDS = 5
TARGET = 5
Answer = Callable[[KeyedVectors], Any]


def command(*arguments: object) -> None:
    program = Path(sys.executable).with_name("gs-warehouse")
    subprocess.run([program, *map(str, arguments)], check=True)


def write_workspace(root: Path, users: int) -> None:
    """A log in which every community occurs, and vectors of its planted structure."""
    planted = plant_communities(COMMUNITIES, 0)
    counts = planted_counts(users, COMMUNITIES, users * PAIRS_A_USER)[0].tocoo()
    everywhere = np.arange(COMMUNITIES)
    log = {
        "user": pa.array(f"User_{number}" for number in range(users)).take(
            np.append(counts.row, everywhere % users)
        ),
        "community": pa.array(planted.names).take(np.append(counts.col, everywhere)),
        "count": np.append(counts.data, np.ones(COMMUNITIES)).astype(np.int64),
    }
    (root / "data" / "reddit").mkdir(parents=True)
    parquet.write_table(pa.table(log), root / "data" / "reddit" / "log.parquet")
    rng = np.random.default_rng(0)
    pools = planted.pools.of_community
    vectors = rng.normal(size=(pools.max() + 1, DIMENSIONS))[pools].sum(axis=1)
    vectors += rng.normal(size=vectors.shape)
    write_vectors(root / "own.parquet", planted.names, unit(vectors), "parquet")
    (root / "vars.yml").write_text("vectors: own.parquet\nanalyses: false\n")


def questions(connection: Any) -> dict[str, Answer]:
    """Each query, and how gensim finds its first column."""
    (user,) = connection.execute(
        "select max(user_name) from user_scores where communities = 20"
    ).fetchone()
    own = dict(
        connection.execute(
            "select community, actions from pairs where user_name = ? "
            "order by actions desc, community",
            [user],
        ).fetchall()
    )
    sizes = dict(connection.sql("select community, users from communities").fetchall())
    scores = np.sort(
        connection.sql("select gs_score from user_scores").fetchnumpy()["gs_score"]
    )
    names, weights = list(own), np.array(list(own.values()))
    a, b, c = names[:3]

    def similar(model: KeyedVectors, plus: list[str], minus: list[str]) -> list[str]:
        return [name for name, _ in model.most_similar(plus, minus)]

    def percentile(model: KeyedVectors) -> list[float]:
        score = np.linalg.norm(weights @ model[names]) / weights.sum()
        return [round(100 * np.searchsorted(scores, score) / len(scores), 1)]

    def cosines(model: KeyedVectors) -> list[float]:
        return list(model.cosine_similarities(weights @ model[names], model[names]))

    def recommended(model: KeyedVectors) -> list[str]:
        merit = model.most_similar([weights @ model[names]], topn=None)
        merit += 0.2 * np.log([sizes[name] for name in model.index_to_key])
        merit[[model.key_to_index[name] for name in names]] = -np.inf
        return [model.index_to_key[row] for row in np.argsort(-merit)[:10]]

    listed = f"{names}, {weights.tolist()}"
    return {
        f"gs_percentile, * from gs_score({listed})": percentile,
        f"community, * from neighbours('{a}')": lambda m: similar(m, [a], []),
        f"community, * from analogy{a, b, c}": lambda m: similar(m, [b, c], [a]),
        f"community, * from vector_sum({[a, b, c]})": lambda m: similar(
            m, [a, b, c], []
        ),
        f"community, * from recommend({listed})": recommended,
        f"cosine, * from user_profile('{user}')": cosines,
        f"community, * from recommend_for_user('{user}')": recommended,
    }


def clocks() -> np.ndarray:
    return 1000 * np.array([time.perf_counter(), time.process_time()])


def compare(connection: Any, exported: Path, query: str, answer: Answer) -> float:
    """Print the median times of alternating runs, and return their ratio."""
    rounds = []
    for _ in range(ROUNDS):
        time.sleep(0.5)  # BLAS threads keep spinning for a while after gensim.
        start = clocks()
        found = [row[0] for row in connection.execute(f"select {query}").fetchall()]
        between = clocks()
        expected = answer(KeyedVectors.load_word2vec_format(exported, binary=True))
        rounds.append([between - start, clocks() - between])
    assert found == expected or np.allclose(found, expected, rtol=0.01, atol=1e-5)
    ours, theirs = np.median(rounds, axis=0)
    ratio, cpu_ratio = theirs / ours
    name = query.split("(")[0].split()[-1]
    print(f"{name:20}{ours[0]:10.0f}{theirs[0]:12.0f}{ratio:7.1f}{cpu_ratio:11.1f}")
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--users", type=int, default=1_000_000)
    options = parser.parse_args()
    root, exported = options.workspace, options.workspace / "exported.bin"
    if not exported.exists():
        if not root.exists():
            write_workspace(root, options.users)
        command("build", root)
        command("export", root, exported)
    with Workspace(root).connect() as connection:
        print(connection.sql("select communities, users, scored_users from platforms"))
        print(f"{'':20} macro, ms  gensim, ms  ratio  CPU ratio")
        ratios = [
            compare(connection, exported, query, answer)
            for query, answer in questions(connection).items()
        ]
    print(f"Lowest ratio: {min(ratios):.1f}; the target is {TARGET}.")


if __name__ == "__main__":
    main()
