"""Our predictor: two models nominate communities, and a learned blend ranks them."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from gs_warehouse.embedding.arrays import Workers, with_values
from gs_warehouse.prediction.links import Links, learn_links
from gs_warehouse.prediction.ranking import CHUNK_USERS, Scorer, top_unseen
from gs_warehouse.prediction.split import Split

NOMINEES = 40
MISSES_KEPT = 0.25
FEWEST_EXAMPLES = 100
NEGLIGIBLE_SHARE = 0.04


def blend_scorer(
    data: Split, known: csr_array, seed: int, team: Workers, k: int
) -> Scorer:
    """Learn on the hidden pairs how far to trust each signal."""
    links = learn_links(data.inner, team)
    count = max(NOMINEES, k)

    def examples(at: slice) -> np.ndarray:
        rows, columns, signals = _nominate(
            links, data.inner[data.validation[at]], count
        )
        hits = data.hidden[at].toarray()[rows, columns] > 0
        draws = np.random.default_rng([seed, at.start]).random(len(hits))
        return np.column_stack([hits, signals])[hits | (draws < MISSES_KEPT)]

    table = np.vstack(team.chunks(examples, len(data.validation), CHUNK_USERS))
    hits, model = table[:, 0] > 0, None
    if min(hits.sum(), (~hits).sum()) >= FEWEST_EXAMPLES:
        model = make_pipeline(
            StandardScaler(),
            PolynomialFeatures(2, include_bias=False),
            LogisticRegression(alpha=100, solver="newton-cholesky", tol=1e-3),
        ).fit(table[:, 1:].astype(np.float64), hits)
    if data.hidden.nnz > NEGLIGIBLE_SHARE * data.whole.nnz:
        links = learn_links(data.whole, team)

    def scores(at: slice) -> np.ndarray:
        rows, columns, signals = _nominate(links, known[at], count)
        scored = np.full(known[at].shape, -np.inf, np.float32)
        scored[rows, columns] = (
            model.decision_function(signals) if model and len(rows) else signals[:, 0]
        )
        return scored

    return scores


def _nominate(
    links: Links, known: csr_array, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, the column and the signals of every nominee; the regression's first."""
    member = with_values(known, 1)
    placed = csr_array(
        (member.data, links.places[known.indices], known.indptr),
        (known.shape[0], len(links.weights)),
    )
    regression = (placed @ links.weights).take(links.places, axis=1)
    regression += (
        1e-4 * links.members / (links.members.max() + 1)
    )  # For users unlinked.
    near = (member @ links.neighbours.power(2)).toarray()
    nominees = np.sort(
        np.hstack(
            [top_unseen(regression, known, count), top_unseen(near, known, count // 2)]
        )
    )
    rows, slots = np.nonzero(np.diff(nominees, prepend=-1))
    columns = nominees[rows, slots]

    # The weight from each of a user's communities to each of their nominees.
    degrees = np.diff(known.indptr)
    weights = links.weights[
        placed.indices[:, None], np.repeat(links.places[nominees], degrees, axis=0)
    ]
    by_user = csr_array(
        (member.data, np.arange(known.nnz), known.indptr), (len(degrees), known.nnz)
    )
    degrees = np.maximum(degrees, 1)
    effort = np.log1p(known.data)
    mean_effort = np.maximum(by_user @ effort / degrees, 0.1)[rows]

    def summed(values: np.ndarray) -> np.ndarray:
        return (by_user @ values)[rows, slots]

    signals = [
        _log(regression[rows, columns], 3e-3),
        _log(summed(weights * effort[:, None]) / mean_effort, 3e-3),
        _log(summed(np.maximum(weights, 0) ** 2), 1e-6),
        _log(summed(np.maximum(-weights, 0)), 1e-3),
        _log(near[rows, columns], 1e-5),
        _log((member @ links.neighbours).toarray()[rows, columns], 3e-3),
        np.log1p(links.members)[columns],
        np.log(degrees)[rows],
        (member @ np.log1p(links.members) / degrees)[rows],
        mean_effort,
    ]
    return rows, columns, np.column_stack(signals).astype(np.float32)


def _log(values: np.ndarray, floor: float) -> np.ndarray:
    """Like a logarithm above `floor`, and linear through zero."""
    return np.arcsinh(values / floor)
