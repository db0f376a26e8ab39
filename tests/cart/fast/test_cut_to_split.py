import numpy as np
import pytest

from treeviz import cart
from treeviz.cart.fast import cut_to_split

RNG = np.random.default_rng(0)
ROWS = 2000
COLUMNS = {
    "unrounded": RNG.normal(size=ROWS),
    "decimals": RNG.normal(size=ROWS).round(3),
    "every size": RNG.normal(size=ROWS) * 10.0 ** RNG.integers(-20, 20, ROWS),
    "extremes": RNG.normal(size=ROWS) * 10.0 ** RNG.choice([-320, 307], ROWS),
    "halves in the 16th digit": (10**14 + RNG.permutation(ROWS)) / 1000,
    "neighbouring floats": 1 + (RNG.permutation(ROWS) - ROWS // 2) * 2.0**-52,
    "gaps": np.where(RNG.random(ROWS) < 0.3, np.nan, RNG.normal(size=ROWS)),
    "dates": RNG.integers(-5000, 5000, ROWS).astype("datetime64[D]"),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_thresholds_worked_out_together_are_those_worked_out_alone(kind, monkeypatch):
    noise = np.random.default_rng(1).normal(size=ROWS)
    table = cart.encode({"x": COLUMNS[kind]}, noise, regression=True)

    def thresholds(many):
        monkeypatch.setattr(cut_to_split, "MANY", many)
        return cart.fit(table, cart.Limits("squared_error")).splits.threshold.tolist()

    assert thresholds(many=0) == thresholds(many=ROWS)
