"""The tour's stops on how one split is chosen."""

from dataclasses import replace

from treeviz.analysis.scores import depth_scores
from treeviz.analysis.sides import Division, NodeRows
from treeviz.analysis.trace import Trace
from treeviz.cart import fit
from treeviz.figures import blackboard, text
from treeviz.figures.numbers import amount
from treeviz.lessons.split.board import Board, board
from treeviz.lessons.split.captions import asked
from treeviz.lessons.tour.stop import Say, Source, Stop, one_of
from treeviz.lessons.worked.steps import steps_of
from treeviz.player import Question


def gain() -> Stop:
    split = Source("split")
    now = board(split.data, split.settings)
    edge = len(now.offers) - 1
    poor, best = _division(now, edge), _division(now, now.start)
    whole, sides = poor.node.impurity, (poor.yes, poor.no)
    unweighted = whole - sum(side.impurity for side in sides) / len(sides)
    return Stop(
        "Why this split?",
        split,
        '"plane sides" 1fr / 1fr 1fr',
        Say(
            edge,
            f"Back at the root, the Gini impurity is {amount(whole)}.",
            f"The algorithm tries every cut. This one, {asked(now, now.offers[edge][1])}, "
            f"sets {poor.no.rows} flowers apart on a side that is perfectly pure.",
        ),
        one_of(
            "What is its gain?",
            [amount(each) for each in (poor.gain, unweighted, whole)],
            amount(poor.gain),
        ),
        [
            Say(
                edge,
                f"Only {amount(poor.gain)}, because each side counts by its rows.",
                f"{_arithmetic(split, edge)} A pure side is worth little if it is tiny.",
            ),
            Say(
                now.start,
                f"No cut gains more than {asked(now, now.offers[now.start][1])}.",
                f"{_arithmetic(split, now.start)} Its pure side holds {best.yes.rows} flowers.",
            ),
        ],
    )


def impurity() -> Stop:
    split = Source("split", node="rn")
    now = board(split.data, split.settings)
    divisions = [_division(now, notch) for notch in range(len(now.offers))]
    worst = min(range(len(divisions)), key=lambda notch: divisions[notch].gain)
    return Stop(
        "Can a split do harm?",
        split,
        '"plane measures" 1fr / 1fr 1fr',
        Say(
            worst,
            f"This node holds {len(now.rows)} flowers of two species.",
            f"Its Gini impurity is {amount(divisions[worst].node.impurity)}. "
            "A good cut lowers that, and the cut shown here is a poor one.",
        ),
        Question(
            "Can a cut ever raise a node's impurity?",
            ["Yes, a poor cut can", "Only in a small node", "Never"],
            2,
        ),
        [
            Say(
                worst,
                f"Never: even this cut gains {amount(divisions[worst].gain)}.",
                "The node and its two sides lie on the impurity curve, and the sides' weighted "
                "average lies on the orange line between them.",
            ),
            Say(
                now.start,
                f"The best cut gains {amount(divisions[now.start].gain)}.",
                "The gain is the drop from the curve to the line. The curve is an arch, "
                "so the line can never pass above it.",
            ),
        ],
        withheld=["measures"],
    )


def by_hand() -> Stop:
    worked = Source("worked")
    table = worked.data.table
    trace = Trace(table, "entropy")
    root = trace.nodes[0]
    best, second, *_ = root.ranked()
    wins = [(notch, step) for notch, step in enumerate(steps_of(trace)) if step.kind == "winner"]
    (won, _), (again, below), *_ = wins
    assert below.candidate
    winner, rival, next_winner = (
        blackboard.asked(table, each) for each in (best, second, below.candidate)
    )
    return Stop(
        "By hand",
        worked,
        '"table board" 3fr "table ranking" 2fr / 2fr 3fr',
        Say(
            0,
            f"Textbooks work it out on these {len(table)} days, with entropy as the impurity.",
            f"At the root it is {amount(root.group.impurity)}. Each feature gets a branch for "
            "each of its values, and its gain is called information gain.",
        ),
        one_of("Which feature gains most?", [each.label for each in table.features], winner),
        [
            Say(
                won,
                f"It is {winner}, with {amount(best.gain)} against {amount(second.gain)} "
                f"for {rival}.",
                "Find each branch's entropy, weight it by its share of the rows, "
                "and take the sum from the root's entropy.",
            ),
            Say(
                again,
                "Then do the same in each branch that is still mixed.",
                f"Where {blackboard.conditions(trace, below.node)}, {next_winner} wins with an "
                f"information gain of {amount(below.candidate.gain)}.",
            ),
        ],
        withheld=["ranking"],
    )


def greedy() -> Stop:
    split = Source("split", data="xor", cuts="r_1_0~ry_0_0~rn_0_0")
    now = board(split.data, split.settings)
    assert now.winner
    (winner, most), rows, cuts = now.winner, len(now.table), len(now.own)
    best = [cut for _, cut in now.offers].index(winner)
    peeled = min(_division(now, best).yes.rows, _division(now, best).no.rows)
    rival = fit(now.table, replace(now.limits, max_leaf_nodes=cuts + 1))
    by_hand, by_greed = (round(depth_scores(tree, None)[-1] * rows) for tree in (now.tree, rival))
    return Stop(
        "Greed",
        split,
        '"plane tree" 1fr / 1fr 1fr',
        Say(
            now.start,
            "This pattern is called XOR.",
            f"A person cuts through the middle, and then cuts each half: {cuts} cuts get "
            f"{by_hand} of {rows} rows right.",
        ),
        Question(
            "Where does the algorithm cut first?",
            ["Here too", "Near an edge", "The middle, the other way"],
            int(peeled < rows / 10),
        ),
        [
            Say(
                best,
                f"Near an edge, where it peels off {text.count(peeled, 'row')}.",
                f"That gains {amount(most)}, and the middle cut only "
                f"{amount(_division(now, now.start).gain)}. The algorithm is greedy: it never "
                f"looks ahead, and its first {cuts} cuts get just {by_greed} rows right.",
            )
        ],
        panels={"tree": split.panel("tree", "The person's tree")},
    )


def _division(now: Board, notch: int) -> Division:
    here = now.table.take(now.rows)
    rows = NodeRows(here, now.tree.criterion, here.y, len(here.class_names))
    return rows.divide(now.offers[notch][1])


def _arithmetic(split: Source, notch: int) -> str:
    """The first sentence of Split's own caption, which works out the gain."""
    return split.scene.captions[notch][1].partition(". ")[0] + "."
