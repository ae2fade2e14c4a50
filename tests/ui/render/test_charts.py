import pytest

from grainsage.ui.render.charts import charts, lay_out
from grainsage.ui.render.marks import mark_of


@pytest.mark.parametrize("name", ["canada", "three", "one", "many", "kinds"])
def test_every_cut_shares_out_the_leaves_and_the_projects_cut_gives_its_classes(mined, name):
    result = mined[name].result
    leaves, nodes = result.tree.leaves, lay_out(result.tree)
    for count in range(1, len(leaves) + 1):
        groups = sorted((n for n in nodes if n.fewest <= count <= n.most), key=lambda node: node.left)
        assert len(groups) == count
        assert sorted(leaf for group in groups for leaf in group.leaves) == list(range(len(leaves)))
        assert [0, *(group.right for group in groups)] == [*(group.left for group in groups), 1]
        if count == len(result.tiers):
            found = [
                ({leaves[i].tier for i in g.leaves}, sum(leaves[i].size for i in g.leaves)) for g in groups
            ]
            assert all(({tier.number}, tier.size) in found for tier in result.tiers)
    heights = [node.y for node in nodes[len(leaves) - 1 :]]
    assert heights == sorted(set(heights))


def test_bars_are_means_from_zero_and_a_class_without_the_figure_has_none(mined):
    project = mined["three"]
    capacity, profit, _ = charts(project)
    means = project.members.groupby("tier")["capacity_t"].mean().to_dict()
    assert {tier: spread.mean for tier, spread in capacity.spreads.items()} == pytest.approx(means)
    assert capacity.means.at(0) == 0
    assert [spread and spread.mean for spread in profit.spreads.values()] == [60, None, -20]
    assert (profit.mean, profit.means.at(0)) == (20, 0.25)


def test_shares_add_up_with_rare_values_and_blanks(mined):
    kind = charts(mined["three"])[-1]
    assert [value.en for value in kind.values[-2:]] == ["all others", "not recorded"]
    assert [sum(shares) for shares in kind.shares.values()] == pytest.approx([1, 1, 1])
    assert kind.shares[3][-1] == 0.2


def test_seven_classes_differ_in_both_colour_and_shape_and_56_in_one():
    marks = [mark_of(tier) for tier in range(1, 57)]
    assert len({mark.colour for mark in marks[:7]}) == len({mark.shape for mark in marks[:7]}) == 7
    assert len(set(marks)) == 56
