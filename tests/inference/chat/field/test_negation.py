import pytest

from grainsage.inference.chat.field.context import Context
from grainsage.inference.chat.field.negation import Polarity
from grainsage.inference.chat.field.reading import read


@pytest.mark.parametrize(
    ("message", "polarities"),
    [
        ("大斑病", "stated"),
        ("大斑病挺重", "stressed"),
        ("没有大斑病", "denied"),
        ("压根没大斑病", "denied"),
        ("大斑病没有", "denied"),
        ("大斑病不重", "slight"),
        ("大斑病不太厉害", "slight"),
        ("海拔不知道", "unknown"),
        ("不是没有大斑病", "unclear"),
        ("乌米也有", "stressed"),
        ("hardly any smut", "denied"),
        ("没有大斑病和乌米", "denied denied"),
        ("大斑病乌米都没有", "denied denied"),
        ("大斑病没有乌米挺重", "denied stressed"),
        ("大斑病没有今年想种甜玉米", "denied stated"),
        ("大斑病没有乌米", "unclear unclear"),
        ("倒了没收上来", "unclear"),
        ("no smut and lodging", "denied unclear"),
    ],
)
def test_which_mention_a_denial_belongs_to(maize, message, polarities):
    parts = read(Context(maize.pack, None), message).parts
    assert [each for part in parts for each in part.polarities] == list(map(Polarity, polarities.split()))
