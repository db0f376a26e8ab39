"""What Overfit says at each notch: the tree's size, its scores, and what the last step did."""

from collections.abc import Iterator

from treeviz.analysis.growth import better_and_worse
from treeviz.cart import Table
from treeviz.cart.arrays import Floats
from treeviz.figures import text
from treeviz.figures.diagram import drawn
from treeviz.figures.metric import Metric
from treeviz.lessons.overfit.ladder import Ladder


def captions(
    ladder: Ladder, train: Table, test: Table, scores: list[Floats]
) -> Iterator[tuple[str, str]]:
    """`scores` are those of the training rows and, if there are any, of the test rows."""
    metric = Metric.of(train)
    notches = _heads(ladder), scores[0], scores[-1], _steps(ladder, train, test)
    for head, seen, unseen, step in zip(*notches, strict=True):
        told = f"Training {metric.name} {metric.tell(seen, len(train))}"
        if len(test):
            gap = f"{metric.gap(seen, unseen)}{metric.unit}"
            told += f", test {metric.tell(unseen, len(test))}: a gap of {gap}"
        yield head, f"{told}. {step}"


def baseline(ladder: Ladder) -> str:
    """What a single leaf predicts."""
    return drawn(ladder.growths[0]).predictions[0]


def _heads(ladder: Ladder) -> Iterator[str]:
    for value, leaves, thin in zip(ladder.values, ladder.leaves, ladder.thin_leaves, strict=True):
        limit = f"Depth {value}," if ladder.is_depth else f"{ladder.limit} = {value:,}:"
        few = f", {thin:,} with only one or two rows" if thin else ""
        yield f"{limit} {text.count(leaves, 'leaf', 'leaves')}{few}."


def _steps(ladder: Ladder, train: Table, test: Table) -> Iterator[str]:
    yield f"A single leaf is the baseline: it always predicts {baseline(ladder)}."
    fixed, broke = ("improved", "worsened") if train.classes is None else ("fixed", "broke")
    seen, unseen = (better_and_worse(rows, ladder.predictions(rows)) for rows in (train, test))
    for before, (a, b), (c, d) in zip(ladder.values[:-1], seen, unseen, strict=True):
        step = "This level" if ladder.is_depth else f"The step from {before:,}"
        if not any((a, b, c, d)):
            yield f"{step} {fixed} no row and {broke} none."
            continue
        tested = f"; it {fixed} {text.count(c, 'test row')} and {broke} {d:,}" if len(test) else ""
        yield f"{step} {fixed} {text.count(a, 'training row')} and {broke} {b:,}{tested}."
