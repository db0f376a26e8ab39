import numpy as np

from treeviz.figures.bars import columns


def test_the_axis_of_columns_is_labelled_up_to_the_tallest_in_whole_numbers():
    for tallest in range(1, 101):
        axis = columns("", "", "", np.array([0, tallest])).layout["yaxis"]
        assert tallest <= max(axis["tickvals"]) <= axis["range"][1]
        assert all(label.isdecimal() for label in axis["ticktext"])
