"""The decomposition beside scikit-learn's TruncatedSVD and gensim's LsiModel, on one core.

python -m benchmarks.decomposition [--sessions 1000] [--terms 50000] [--dimensions 100]
"""

import argparse
import time

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import LsiModel
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from threadpoolctl import threadpool_limits

from spacedebris.styles import LSA


def made_up_counts(sessions, terms, length, generator):
    """Sessions that mix twenty topics, each with its own version of a Zipf law."""
    topics = generator.lognormal(size=(20, terms)) / np.arange(1, terms + 1)
    topics /= topics.sum(axis=1, keepdims=True)
    mixes = generator.dirichlet(np.full(20, 0.2), sessions)
    rows = [sparse.csr_matrix(np.log1p(generator.multinomial(length, mix @ topics))) for mix in mixes]
    return sparse.vstack(rows, format="csr")


def gensim(matrix, dimensions):
    names = {term: str(term) for term in range(matrix.shape[1])}
    corpus = Sparse2Corpus(matrix, documents_columns=False)
    return LsiModel(corpus, num_topics=dimensions, id2word=names, random_seed=0).projection.u.T


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"sessions": 1000, "terms": 50_000, "dimensions": 100, "length": 2000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    matrix = made_up_counts(options.sessions, options.terms, options.length, np.random.default_rng())
    methods = {
        "spacedebris LSA": lambda: LSA(options.dimensions).fit(matrix).components_,
        "scikit-learn TruncatedSVD": lambda: TruncatedSVD(options.dimensions).fit(matrix).components_,
        "gensim LsiModel": lambda: gensim(matrix, options.dimensions),
    }
    print(f"{matrix.shape[0]:,} sessions × {matrix.shape[1]:,} terms, {matrix.nnz:,} entries; best of 3")
    print(f"{'':28}{'CPU s':>8}{'× ours':>8}{'share of the matrix kept':>26}")
    ours = None
    for name, method in methods.items():
        times = []
        for _ in range(3):
            start = time.process_time()
            components = method()
            times.append(time.process_time() - start)
        ours = ours or min(times)
        kept = ((matrix @ components.T) ** 2).sum() / (matrix.data**2).sum()
        print(f"{name:28}{min(times):8.2f}{min(times) / ours:8.1f}{kept:26.5f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
