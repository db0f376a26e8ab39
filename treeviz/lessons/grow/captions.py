"""What Grow says at each step: the split, its gain, and what it did to the score."""

from collections.abc import Iterator

from treeviz.analysis.growth import fixed_and_broken, impurity_below
from treeviz.analysis.scores import curve
from treeviz.cart import Tree
from treeviz.figures import text
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import printed, printed_apart
from treeviz.figures.working import Caption
from treeviz.lessons.grow.story import Story


def captions(story: Story, growth: Growth) -> list[Caption]:
    *earlier, last = _steps(story, growth)
    return [*earlier, last._replace(text=f"{last.text} {story.ending}")]


def _steps(story: Story, growth: Growth) -> Iterator[Caption]:
    tree, table, told = story.tree, story.train, _scores(story, growth)
    fixed, broken = fixed_and_broken(tree, table, growth.opens, growth.stages)
    counted = tree.classes is not None and tree.weights is None and len(table) > 0
    gain_name = text.gain_name(tree.criterion).capitalize()
    figure = f"impurity ({text.CRITERIA[tree.criterion]}) is {printed(tree.impurity[0])}"
    yield Caption(
        "Step 0: no split yet.",
        f"One leaf holds {text.count(tree.rows[0], 'row')} and predicts {growth.predictions[0]}. "
        f"Its {figure}{told[0]}.",
        {figure: "root"},
    )
    for step, node in enumerate(tree.split_nodes.tolist(), 1):
        figures = [f"{gain_name} {printed(tree.gain[node])}"]
        parts = [f"{figures[0]} on {text.rows(tree, node)}{told[step]}."]
        if tree.gain[node] == 0:
            parts.append("A mixed leaf is split even when no cut gains anything.")
        elif fixed[step] == broken[step] and counted:
            figures.append(_change(tree, node))
            parts.append(f"{_only_purer(growth, node, fixed[step])}: {figures[1]}.")
        if node in story.remarks:
            parts.append(story.remarks[node])
        head = f"Step {step}: {text.shorten(text.asked(tree.split(node), tree.features), 120)}."
        yield Caption(head, " ".join(parts), dict.fromkeys(figures, growth.id(node)))


def _scores(story: Story, growth: Growth) -> list[str]:
    """The end of a sentence for each step, on the rows that there are."""
    metric, told = Metric.of(story.train), [""] * growth.stages
    for kind, rows in ("training", story.train), ("test", story.test):
        if len(rows):
            for step, score in enumerate(curve(story.tree, rows, growth.opens, growth.stages)):
                told[step] += f"; {kind} {metric.name} {metric.tell(score, len(rows))}"
    return told


def _only_purer(growth: Growth, node: int, traded: int) -> str:
    """Why a split that leaves the accuracy as it was is a gain all the same."""
    did = f"It fixed {text.count(traded, 'row')} and broke {traded:,}"
    if not traded:
        did = f"It fixed no row (both leaves say {growth.predictions[node]})"
    return f"{did}, but the leaves are purer on average"


def _change(tree: Tree, node: int) -> str:
    before, after = printed_apart([tree.impurity[node], impurity_below(tree, node)], more=1)
    return f"{text.CRITERIA[tree.criterion]} {before} → {after}"
