"""`Hierarchical` and `WardKMeans`."""

import doctest

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.cluster.hierarchy import cophenet, is_valid_linkage, linkage
from scipy.stats import zscore

from grainsage.miner import Hierarchical, WardKMeans
from grainsage.miner.cluster import hierarchical

both = pytest.mark.parametrize("estimator", [Hierarchical, WardKMeans])


@pytest.mark.parametrize(
    ("name", "last"), [("single", 4), ("complete", 7), ("average", 5.5), ("ward", 7.7782)]
)
def test_worked_example(name, last):
    matrix = Hierarchical(2, linkage=name).fit([[0], [1], [5], [7]]).linkage_matrix_
    matrix[:, 2] *= np.std([0, 1, 5, 7])
    assert_allclose(matrix, [[0, 1, 1, 2], [2, 3, 2, 2], [4, 5, last, 4]], atol=1e-4)


@pytest.mark.parametrize("name", ["single", "complete", "average", "ward"])
def test_the_linkage_matrix_is_scipys_with_repeated_rows(name):
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 2))[random.integers(30, size=90)]
    matrix = Hierarchical(linkage=name).fit(X).linkage_matrix_
    assert is_valid_linkage(matrix)
    assert_allclose(cophenet(matrix), cophenet(linkage(zscore(X), name)), atol=1e-9)


@both
def test_categories_and_blanks(estimator):
    plots = pd.DataFrame(
        {
            "yield_t": [10.2, 10.8, 11.1, 7.1, 7.4, 7.2],
            "soil": ["black", None, "black", "sand", "sand", "sand"],
        }
    )
    model = estimator().fit(plots)
    assert model.labels_.tolist() == [0, 0, 0, 1, 1, 1]
    assert model.cluster_centers_["soil"].tolist() == ["black", "sand"]
    assert model.predict(
        pd.DataFrame({"yield_t": [7, 10.9, None], "soil": ["clay", None, "sand"]})
    ).tolist() == [1, 0, 1]


@pytest.mark.parametrize("parameters", [{"linkage": "kmeans"}, {"metric": "cityblock"}, {"n_clusters": 4}])
def test_bad_parameters_are_named(parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        Hierarchical(**parameters).fit([[0], [1], [5]])


def test_docstring_examples():
    failed, attempted = doctest.testmod(hierarchical)
    assert attempted and not failed
