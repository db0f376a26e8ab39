"""The training loss and the test loss, round by round."""

from collections.abc import Sequence

import numpy as np

from treeviz.cart.arrays import Floats
from treeviz.figures import theme
from treeviz.figures.boosting.swarms import short
from treeviz.figures.curves import SERIES
from treeviz.figures.regions import Axis
from treeviz.figures.ticks import round_ticks
from treeviz.player import Chart, mark

TICKS = 0, 1, 5, 10, 25, 50, 100
WORST = 4  # times the loss of no trees; a curve that goes higher leaves the picture


def loss_curves(loss: str, unit: str, train: Floats, test: Floats, stops: Sequence[int]) -> Chart:
    """`stops` has the round of each notch. Most happens early, so rounds lie at their roots."""
    x = np.sqrt(np.arange(len(train))).round(3).tolist()
    up, last, best = _scale(loss, train, test), len(x) - 1, int(test.argmin())
    counts = {x[n]: str(n) for n in [*(n for n in TICKS if n < 0.7 * last), last]}
    levels = {at: label for at, label in round_ticks(up.low, up.high).items() if at >= 0}
    layout = theme.layout(
        theme.axis(-0.04 * x[-1], 1.04 * x[-1], unit, counts),
        theme.axis(up.low, up.high, loss, levels, grid=True),
    )
    chart = Chart(f"Train and test {loss}", layout, drag={"x": [x[n] for n in stops]})
    notches = [(n, (k, k + 1)) for k, n in enumerate(stops)]
    far = up.high + 10 * (up.high - up.low)
    seen, unseen = (up.coarse(np.minimum(each, far)).tolist() for each in (train, test))

    rise = mark([*x[best:], x[-1]], [*unseen[best:], unseen[best]])
    chart.draw(theme.area("veil"), [rise] if best < last else [])
    chart.draw(theme.line("edge", 1.5), (mark([x[n]] * 2, up.whole[0], on) for n, on in notches))
    sides = np.where(train > test, 1, -1)  # each label keeps clear of the other curve
    for name, losses, y, side in ("train", train, seen, sides), ("test", test, unseen, -sides):
        color, symbol = SERIES[name]
        chart.draw(theme.line(color, 2.5, name=name), [mark(x, y)])
        now = (mark(x[n], y[n], on) for n, on in notches)
        chart.draw(theme.dots(color, 12, symbol, rim=("paper", 2)), now)
        for n, on in notches:
            label = [(short(losses[n]) + (" ↑" if y[n] > up.high else ""), "")]
            at = min(y[n], up.high - 0.08 * (up.high - up.low))  # with room for both labels
            chart.card(x[n], at, label, on, line=color, side=(0, int(side[n])))
    star = theme.dots("flag", 14, "star", "lowest", ("ink", 1.2))
    chart.draw(star, [mark(x[best], unseen[best])])
    return chart


def _scale(loss: str, train: Floats, test: Floats) -> Axis:
    """The first tree's steep fall may begin above it, so that the later rise is plain to see."""
    shown = np.concatenate([train[1:], test[1:], [train.min(), test.min()]])
    low, high = shown.min(), min(shown.max(), WORST * max(train[0], test[0]))
    room = 0.07 * max(high - low, 0.1 * high)
    return Axis.of_numbers(loss, np.array([low - room, high + room]))
