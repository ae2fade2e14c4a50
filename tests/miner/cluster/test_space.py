import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from grainsage.miner.cluster._points import BLOCK_ROWS
from grainsage.miner.cluster._space import Space, as_table, categorical_positions


def coordinates(table, fitted_on=None, **options):
    points = Space.fit(table if fitted_on is None else fitted_on, **options).encode(table)
    return np.column_stack([points.dot(axis) for axis in np.eye(points.n_dimensions)])


def table_with_blanks(n):
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {"x": random.normal(size=n), "a": random.choice(list("pqr"), n), "b": random.choice(list("st"), n)}
    )
    return table.mask(random.random(table.shape) < 0.2)


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_z_scaling_gives_mean_0_and_deviation_1_in_any_unit(unit):
    found = coordinates(pd.DataFrame({"x": np.array([1, 2, 9]) * unit}))
    assert_allclose(found[:, 0], np.array([-3, -2, 5]) / np.sqrt(38 / 3))


def test_range_scaling_gives_equal_ranges_and_mean_variance_1():
    found = coordinates(pd.DataFrame({"x": [0, 0, 0, 1], "y": [0, 10, 20, 30], "c": 7}), scaling="range")
    assert np.ptp(found[:, 0]) == pytest.approx(np.ptp(found[:, 1]))
    assert found.var(axis=0).mean() == pytest.approx(1)
    assert_allclose(found.mean(axis=0), 0, atol=1e-12)


@pytest.mark.parametrize("gamma", [1, 4, 0.3])
def test_one_mismatch_costs_gamma(gamma):
    first, second = coordinates(pd.DataFrame({"a": ["p", "q"]}), gamma=gamma)
    assert ((first - second) ** 2).sum() == pytest.approx(gamma)


@pytest.mark.parametrize("blank", [None, np.nan, pd.NA])
def test_blanks_become_the_median_and_the_frequencies(blank):
    table = pd.DataFrame({"x": [1, 2, 9, blank], "a": ["p", "p", "q", blank]}, dtype=object)
    found = coordinates(table, gamma=2)
    assert_allclose(found[3], [found[1, 0], 2 / 3, 1 / 3])


def test_an_unseen_category_becomes_the_frequencies():
    seen = pd.DataFrame({"a": list("pppq")})
    assert_allclose(coordinates(pd.DataFrame({"a": ["new", "q"]}), seen, gamma=2), [[0.75, 0.25], [0, 1]])


def test_constant_and_blank_columns_are_left_out_but_shown_in_centres():
    table = pd.DataFrame({"c": [5, None], "x": [1.0, 3.0], "t": "same", "none": None, "a": ["p", "q"]})
    found = coordinates(table)
    assert found.shape == (2, 3)
    expected = table.assign(c=5.0, none=np.nan)
    pd.testing.assert_frame_equal(Space.fit(table).decode(found), expected)


def test_categories_are_told_from_numbers():
    table = pd.DataFrame(
        {
            "float": [1.5, 2],
            "nullable": pd.array([1, None], dtype="Int64"),
            "boxed": [1, pd.NA],
            "text": ["1", "2"],
            "bool": [True, False],
            "boxed bool": [True, None],
            "category": pd.Categorical([1, 2]),
            "mixed": [1, "a"],
        }
    )
    assert categorical_positions(table, None) == {3, 4, 5, 6, 7}
    assert categorical_positions(table, ["text", 0]) == {0, 3}
    assert categorical_positions(as_table(table.to_numpy()), None) == {3, 4, 5, 7}
    assert categorical_positions(as_table([[1, "a"], [None, "b"]]), None) == {1}


@pytest.mark.parametrize(
    ("categorical", "message"),
    [
        (["soil"], "holds 'soil'"),
        ([2], "holds 2.*0 to 1"),
        ([True, False], "holds True"),
        ("a", "must be a list.*'a'"),
        (["x"], "Column 'a' should hold numbers.*'p'"),
    ],
)
def test_a_wrong_list_of_categorical_columns_is_refused(categorical, message):
    with pytest.raises(ValueError, match=message):
        Space.fit(pd.DataFrame({"x": [1, 2], "a": ["p", "q"]}), categorical)


def test_weights_stretch_numbers_and_categories():
    table = pd.DataFrame({"x": [0, 10], "y": [0, 10], "a": ["p", "q"]})
    first, second = coordinates(table, scaling="none", gamma=2, weights={"y": 3, "a": 0.5})
    assert_allclose(abs(first - second), [10, 30, 0.5, 0.5])


def test_values_beyond_the_most_count_as_blanks():
    found = coordinates(pd.DataFrame({"a": list("rqqppp")}), gamma=2, most_values=2)
    assert_allclose(found[:2], [[0.6, 0.4], [0, 1]])


def test_blanks_are_grouped_with_the_commonest_value():
    table = pd.DataFrame({"a": list("ppqq"), "b": ["s", "t", None, "t"]})
    space = Space.fit(table)
    assert_array_equal(space.groups(space.encode(table), 1), [1, 0, 0, 0])


def test_arithmetic_on_codes_equals_arithmetic_on_coordinates():
    table = table_with_blanks(BLOCK_ROWS + 50)
    points, dense = Space.fit(table).encode(table), coordinates(table)
    labels = np.arange(len(table)) % 3
    centres = np.random.default_rng(1).random((4, dense.shape[1]))
    assert_allclose(points.sums(labels, 4), [dense[labels == group].sum(axis=0) for group in range(4)])
    assert_allclose(points.weighted_sum(labels), labels @ dense)
    assert_allclose(points.squared_distances(centres[0]), ((dense - centres[0]) ** 2).sum(axis=1))
    assert_allclose(points[:40].pairwise_distances(), cdist(dense[:40], dense[:40]), atol=1e-7)
    assert_array_equal(points.nearest(centres), cdist(dense, centres).argmin(axis=1))


def test_a_tie_between_centres_goes_to_the_lowest_despite_rounding():
    table = pd.DataFrame({"x": [-1, 0, 1]})
    assert Space.fit(table).encode(table).nearest(np.array([[0.1 + 0.2], [-0.3]]))[1] == 0


def test_distinct_rows_are_counted_across_blocks():
    table = pd.DataFrame({"x": [0] * BLOCK_ROWS + [0, 1, 2]})
    points = Space.fit(table).encode(table)
    assert [points.count_distinct(limit) for limit in (2, 3, 9)] == [2, 3, 3]
