"""What every exported estimator promises."""

import doctest
import pickle
import sys

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from made_up_groups import plots
from numpy.testing import assert_array_equal
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

from grainsage import miner
from grainsage.miner.cluster._partitions import renumber

pytestmark = [
    pytest.mark.parametrize("estimator", [getattr(miner, name) for name in miner.__all__]),
    pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning"),
]


def rounded_noise(seed):
    """Full of ties and repeated rows, with no groups to steady the result."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.integers(6, size=(70, 2)) / 10, columns=["x", "y"])
    return table.assign(soil=random.choice(list("pqr"), 70, p=[0.6, 0.3, 0.1])).mask(
        random.random((70, 3)) < 0.05
    )


def test_scikit_learn_checks(estimator):
    results = check_estimator(estimator(), on_fail=None, on_skip=None)
    assert [(each["check_name"], each["exception"]) for each in results if each["status"] == "failed"] == []
    check_dataframe_column_names_consistency(estimator.__name__, estimator(2))


def test_docstring_examples(estimator):
    assert not doctest.testmod(sys.modules[estimator.__module__]).failed


@pytest.mark.parametrize("k", [3, None])
def test_a_pipeline_finds_plain_groups_among_categories_and_blanks(estimator, k):
    table, kinds = plots()
    table = table.astype({"soil": "category"})
    pipeline = pickle.loads(pickle.dumps(make_pipeline(FunctionTransformer(), estimator(k)).fit(table)))
    assert_array_equal(pipeline[-1].labels_, kinds)
    assert pipeline[-1].cluster_centers_["soil"].tolist() == ["black", "sand", "clay"]
    assert_array_equal(pipeline.predict(plots(seed=1)[0].replace("flat", "unseen")), kinds)


@pytest.mark.parametrize(("seed", "k"), [(0, 4), (1, None)])
def test_neither_row_order_nor_names_nor_threads_matter(estimator, seed, k):
    table = rounded_noise(seed)
    labels = estimator(k, random_state=seed).fit_predict(table)
    order = np.random.default_rng(seed).permutation(len(table))
    other = table.iloc[order].replace({"p": "黑土", "q": "z", "r": "a"})
    with parallel_config(backend="threading", n_jobs=2):
        assert_array_equal(estimator(k, random_state=seed).fit_predict(other), renumber(labels[order]))
    assert table.assign(label=labels).groupby(list(table), dropna=False)["label"].nunique().max() == 1


@pytest.mark.parametrize(
    ("rows", "k", "labels"),
    [
        ([[1, "a"]], None, [0]),
        ([[1, "a"]], 1, [0]),
        ([[1, "a"], [2, "b"]], 2, [0, 1]),
        ([[1, "a"], [2, "b"], [3, "c"]], None, [0, 0, 0]),
        ([[1, "a"], [2, "b"], [3, "c"]], 1, [0, 0, 0]),
        ([[1], [2], [30]], None, [0, 0, 0]),
        ([[1], [2], [30]], 2, [0, 0, 1]),
        ([[1], [2], [30]], 3, [0, 1, 2]),
        ([[1, 5], [2, 7], [30, 9], [4, 4], [5, 0]], 1, [0] * 5),
        ([[1, "a"]] * 9, None, [0] * 9),
        ([[None, None]] * 4, 1, [0] * 4),
        ([[None, None]] * 4, None, [0] * 4),
        ([[1, "a"], [2, "b"]] * 10, 2, [0, 1] * 10),
        ([[1, "a"], [2, "a"], [2, "b"]] * 3, 3, [0, 1, 2] * 3),
        ([[7, None, "same", x] for x in (0, 1, 8, 9)], 2, [0, 0, 1, 1]),
        ([["a"], ["b"], ["a"], [None]], 3, [0, 1, 0, 2]),
    ],
)
def test_awkward_tables_give_a_result(estimator, rows, k, labels):
    model = estimator(k).fit(rows)
    assert_array_equal(model.labels_, labels)
    assert_array_equal(model.predict(rows), labels)
    assert model.cluster_centers_.shape == (model.n_clusters_, len(rows[0]))


@pytest.mark.parametrize("seed", range(12))
def test_any_small_table_gives_the_clusters_asked_for_or_says_why_not(estimator, seed):
    random = np.random.default_rng(seed)
    X = random.integers(random.integers(2, 6), size=(random.integers(4, 30), random.integers(1, 5)))
    k = [None, int(random.integers(1, len(np.unique(X, axis=0)) + 1))][seed % 3 > 0]
    model = estimator(k).fit(X)
    assert set(model.labels_) == set(range(model.n_clusters_))
    assert model.n_clusters_ == (k or model.n_clusters_) or "fewer" in model.notes_


def test_too_many_clusters_and_bad_parameters_are_named(estimator):
    rows = pd.DataFrame({"x": [1, 2] * 3})
    for options, message in [
        ({"n_clusters": 3}, "n_clusters=3 is more than the 2 distinct rows"),
        ({"scaling": "log"}, "scaling .* not 'log'"),
        ({"weights": {"x": 0}}, "weights .* above 0"),
        ({"weights": {"y": 2}}, "weights names 'y'"),
    ]:
        with pytest.raises(ValueError, match=message):
            estimator(**options).fit(rows)


def test_a_weight_decides_which_column_parts_the_rows(estimator):
    sides = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]).repeat(15, axis=0)
    table = pd.DataFrame(sides + np.random.default_rng(0).normal(0, 0.05, sides.shape), columns=["x", "y"])
    for at, name in enumerate(table):
        assert adjusted_rand_score(sides[:, at], estimator(2, weights={name: 50}).fit_predict(table)) == 1


def test_plain_groups_are_stable(estimator):
    table = plots(45)[0]
    assert estimator(3).fit(table).stability(table[::-1].sample(frac=1, random_state=0), 2).min() > 0.9
