from colorsys import rgb_to_hsv

import pytest

from treeviz.figures.theme import PALETTE


def is_yellow(color):
    hue, saturation, _ = rgb_to_hsv(*(int(color[i : i + 2], 16) / 255 for i in (1, 3, 5)))
    return 45 < 360 * hue < 95 and saturation > 0.2


@pytest.mark.parametrize("theme", [0, 1])
def test_the_flag_is_bright_yellow_and_nothing_else_is_yellow(theme):
    colors = {name: pair[theme] for name, pair in PALETTE.items() if pair[theme][0] == "#"}
    assert [name for name, color in colors.items() if is_yellow(color)] == ["flag", "flag-tint"]
    assert int(colors["flag"][1:3], 16) > 220
