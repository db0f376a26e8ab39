import numpy as np
import pytest

from treeviz.cart.inputs.decimals import widen


@pytest.mark.parametrize("order", ["C", "F"])
def test_any_float32_becomes_the_number_that_it_prints_as(order):
    bits = np.random.default_rng(0).integers(2**32, size=(20_000, 5), dtype=np.uint32)
    values = bits.view(np.float32)
    values[~np.isfinite(values)] = np.nan
    values[0] = 0, 1.1, -1e-40, 2**24, np.inf
    wide = widen(np.asarray(values, order=order))
    np.testing.assert_array_equal(wide, values.astype(str).astype(np.float64))
