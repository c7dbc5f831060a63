"""The reference trainer: gensim's Doc2Vec, communities as tags and users as words."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.embedding.settling import PROBE_EPOCHS, Trained
from gs_warehouse.support import interrupt
from gs_warehouse.support.progress import progress_bar

DEFAULTS = Schedule(epochs=15, alpha=0.05, negative=2)
DOCUMENT_ACTIONS = 20


def train_gensim(
    counts: csr_array,
    options: TrainOptions,
    schedule: Schedule,
    threads: int,
    label: str,
) -> Trained:
    """The documents' vectors. Its probe goes on with the same model."""
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument  # Slow to import.

    actions, documents = _documents(counts, np.random.default_rng(options.seed))
    words = np.arange(counts.shape[0]).astype(str).astype(object)
    epochs = schedule.epochs
    bar = progress_bar(label, (epochs + 1) * len(documents), " documents")

    class Corpus:
        def __iter__(self) -> Iterator[TaggedDocument]:
            for first in range(0, len(documents), 1000):
                # gensim reads on a thread of its own, and hangs if that one raises.
                if interrupt.requested.is_set():
                    return
                some = documents[first : first + 1000].tolist()
                for community, start, stop in some:
                    yield TaggedDocument(
                        words[actions[start:stop]].tolist(), [community]
                    )
                bar.update(len(some))

    model = Doc2Vec(
        dm=0,
        vector_size=options.dimensions,
        alpha=schedule.alpha,
        negative=schedule.negative,
        sample=options.sample,
        epochs=epochs,
        min_count=1,
        workers=threads,
        seed=options.seed,
    )
    with bar:
        model.build_vocab(Corpus())
        interrupt.check()
        model.train(Corpus(), total_examples=len(documents), epochs=epochs)
        interrupt.check()
    vectors = model.dv.vectors.copy()

    def probe() -> tuple[np.ndarray, np.ndarray]:
        model.train(
            Corpus(),
            total_examples=len(documents),
            epochs=PROBE_EPOCHS,
            start_alpha=DEFAULTS.alpha,
        )
        interrupt.check()
        return vectors, model.dv.vectors

    return Trained(vectors, probe)


def _documents(
    counts: csr_array, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The user of every action, and shuffled rows of (community, start, stop) in it.

    A community without actions gets one empty document, and so a random vector.
    """
    by_community = counts.tocsc()
    repeats = np.ceil(by_community.data).astype(np.int64)
    actions = np.repeat(by_community.indices, repeats)
    edges = np.concatenate([[0], np.cumsum(repeats)])[by_community.indptr]
    documents = []
    for community in range(counts.shape[1]):
        interrupt.check()
        start, stop = edges[community : community + 2]
        rng.shuffle(actions[start:stop])
        starts = np.arange(start, max(stop, start + 1), DOCUMENT_ACTIONS)
        stops = np.minimum(starts + DOCUMENT_ACTIONS, stop)
        documents.append(np.c_[np.full_like(starts, community), starts, stops])
    return actions, rng.permutation(np.vstack(documents))
