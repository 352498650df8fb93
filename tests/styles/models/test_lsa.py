import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.utils.estimator_checks import parametrize_with_checks

from spacedebris.styles import LSA, arrays
from spacedebris.styles.models import lsa, spaces


def matrix(height, width):
    generator = np.random.default_rng(0)
    topics = generator.random((height, 6)) ** 4 @ generator.random((6, width)) ** 4
    return generator.poisson(20 * topics / np.arange(1, width + 1) ** 0.8).astype(float)


@pytest.mark.parametrize("shape", [(60, 900), (200, 30)])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.coo_matrix])
def test_it_is_the_exact_decomposition(shape, form):
    counts = matrix(*shape)
    left, values, right = np.linalg.svd(counts, full_matrices=False)
    model = LSA(5)
    places = model.fit_transform(form(counts))
    assert model.singular_values_ == pytest.approx(values[:5])
    assert places @ model.components_ == pytest.approx(left[:, :5] * values[:5] @ right[:5], abs=1e-8)
    assert model.transform(form(counts)) == pytest.approx(places, abs=1e-8)


def test_the_solve_for_large_matrices_agrees(monkeypatch):
    counts = sparse.csr_array(matrix(80, 300))
    exact = LSA(4).fit_transform(counts)
    monkeypatch.setattr(lsa, "EXACT_UP_TO", 10)
    assert LSA(4).fit_transform(counts) == pytest.approx(exact, abs=0.01)


def test_dimensions_stop_at_the_rank():
    assert LSA(50).fit(np.repeat(matrix(3, 40), 4, axis=0)).n_components_ == 3


def test_folding_in_equals_fitting_without_the_held_out_sessions():
    counts, known = matrix(30, 200), np.arange(30) % 3 > 0
    expected = LSA(4).fit(counts[known]).transform(counts)
    assert np.abs(spaces.fold_in(arrays.gram(counts), known, 4)) == pytest.approx(np.abs(expected))


@parametrize_with_checks([LSA(2)])
def test_it_keeps_scikit_learns_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("shape", "exact_up_to"), [((40, 300), 2500), ((300, 40), 2500), ((40, 300), 10)])
def test_a_space_places_rows_as_lsa_of_its_learned_rows_does(shape, exact_up_to, monkeypatch):
    dice = np.random.default_rng(0)
    # Some terms are common and some rare, and the rank is low enough for the randomized solve to be exact.
    kinds = dice.random((12, shape[1])) * (dice.random((12, shape[1])) < np.linspace(0.02, 0.6, shape[1]))
    rows = sparse.csr_array(kinds[dice.integers(12, size=shape[0])] * dice.random((shape[0], 1)))
    learned = np.arange(5, shape[0])
    expected = np.abs(LSA(6).fit(rows[learned]).transform(rows))
    monkeypatch.setattr(spaces, "EXACT_UP_TO", exact_up_to)
    monkeypatch.setattr(arrays, "ROWS_AT_ONCE", 7)
    monkeypatch.setattr(arrays, "DENSE_SHARE", 0.2)
    places, place = spaces.space_of(rows, learned, 6)
    assert np.abs(places) == pytest.approx(expected, abs=1e-8)
    assert place(rows[:20]) == pytest.approx(places[:20], abs=1e-8)


def test_a_wide_space_takes_less_memory_than_its_axes_would():
    rows = sparse.random_array((100, 100_000), density=0.002, format="csr", rng=0)
    tracemalloc.start()
    places, place = spaces.space_of(rows, np.arange(100), 100)
    place(rows[:10])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert places.shape == (100, 100)
    assert peak < 100 * 100_000 * 8 / 5
