"""What the pointer finds on a diagram's nodes."""

from treeviz.cart import checkpoint
from treeviz.figures import text
from treeviz.figures.diagram import drawn
from treeviz.figures.growth import Growth


def hovers(*growths: Growth) -> tuple[dict[str, str], dict[str, str]]:
    """For each node in a diagram, what a hover says, and the parent that lights up with it."""
    tips: dict[str, str] = {}
    chains: dict[str, str] = {}
    for growth in map(drawn, growths):
        checkpoint()
        for node, region in growth.regions.items():
            tips[growth.id(node)] = _describe(growth, node, region)
        chains |= growth.chains()
    return tips, chains


def _describe(growth: Growth, node: int, region: str) -> str:
    tree = growth.tree
    contents = text.contents(tree, node, growth.predictions[node])
    lines = [
        text.shorten(region, 300),
        f"{text.count(tree.rows[node], 'row')} · {contents}",
    ]
    if tree.weights is not None:
        lines.append(f"By weight: {text.weights(tree, node)}")
    lines.append(text.impurity(tree.criterion, float(tree.impurity[node])))
    if node in growth.questions:
        when = "Its split" if growth.stages == 1 else "When split"
        lines.append(f"{when}: {text.shorten(' '.join(growth.question(node)), 160)}")
        if tree.features[tree.feature[node]].has_missing:
            split = tree.split(node)
            answer = text.answer(split, tree.features, split.missing_left)
            lines.append(f"A missing value goes to {answer}.")
    return "\n".join(lines)
