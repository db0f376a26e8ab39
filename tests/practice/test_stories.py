from hashlib import sha256

import numpy as np
import pytest

from treeviz.analysis.trace import Trace
from treeviz.practice.dice import Dice
from treeviz.practice.stories import STORIES


def test_the_stories_that_worksheets_use_have_not_changed():
    fixed = [
        (
            story.target,
            [(each.name, list(each.values)) for each in story.numbers + story.categories],
        )
        for story in STORIES[:6]
    ]
    assert sha256(repr(fixed).encode()).hexdigest()[:16] == "a4c693c7fb979b55"


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.target)
def test_a_drawn_table_holds_its_storys_values_and_both_classes(story):
    known = {each.name: set(map(str, each.values)) for each in story.numbers + story.categories}
    for rows in range(2, 14):
        table = story.draw(Dice(rows), rows, numbers=2, categories=1)
        assert table.X.shape == (rows, 3)
        assert set(table.y) == {0, 1}
        for feature, column in zip(table.features, table.X.T, strict=True):
            assert set(map(feature.show, column.tolist())) <= known[feature.name]
        assert Trace(table, "gini").nodes[0].winner


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.target)
def test_a_target_follows_the_features_as_the_story_says(story):
    table = story.draw(Dice(0), 500, numbers=3, regression=True)
    assert set(table.y) <= set(story.amount.values)
    for column, values in zip(story.numbers, table.X.T, strict=True):
        assert np.corrcoef(values, table.y)[0, 1] * column.values.step > 0.3
