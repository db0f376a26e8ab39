"""The tour's stops on how one split is chosen."""

from dataclasses import replace

from treeviz.analysis.scores import depth_scores
from treeviz.analysis.sides import Division, NodeRows
from treeviz.analysis.trace import Trace
from treeviz.cart import fit
from treeviz.figures import arithmetic, blackboard, text
from treeviz.figures.blackboard import Line, gain_lines
from treeviz.figures.growth import Growth
from treeviz.figures.numbers import amount
from treeviz.figures.theme import Paint
from treeviz.lessons.split.board import Board, board
from treeviz.lessons.split.captions import asked
from treeviz.lessons.tour.pictures import boxes, still
from treeviz.lessons.tour.stop import Say, SourceLesson, Stop, one_of
from treeviz.lessons.worked.steps import steps_of
from treeviz.player import Blocks, Question, block, excerpt


def gain() -> Stop:
    split = SourceLesson("split", detail="sides")
    now = board(split.data, split.settings)
    edge = len(now.offers) - 1
    poor, best = _division(now, edge), _division(now, now.start)
    whole, sides = poor.node.impurity, (poor.yes, poor.no)
    unweighted = whole - sum(side.impurity for side in sides) / len(sides)
    return Stop(
        "Why this split?",
        split,
        '"plane sides sums" 1fr / 4fr 4fr 5fr',
        Say(
            edge,
            f"The root's Gini impurity is {amount(whole)}: one minus the squared shares.",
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
                "Weight each side's impurity by its share of the rows, and take the sum from the "
                "node's. A pure side is worth little if it is tiny.",
            ),
            Say(
                now.start,
                f"No cut gains more than {asked(now, now.offers[now.start][1])}.",
                f"Its pure side holds {best.yes.rows} flowers, and it gains {amount(best.gain)}.",
            ),
        ],
        own={"sums": _sums(poor, best)},
    )


def impurity() -> Stop:
    split = SourceLesson("split", node="rn", detail="measures")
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
                "The gain is the purple drop from the node to the line. The curve is an arch, "
                "so the line can never pass above it.",
            ),
        ],
        withheld=["measures"],
    )


def by_hand() -> Stop:
    worked = SourceLesson("worked")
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
    split = SourceLesson("split", data="xor", cuts="r_1_0~ry_0_0~rn_0_0")
    now = board(split.data, split.settings)
    assert now.winner
    (winner, most), rows, cuts = now.winner, len(now.table), len(now.own)
    best = [cut for _, cut in now.offers].index(winner)
    peeled = min(_division(now, best).yes.rows, _division(now, best).no.rows)
    rival = fit(now.table, replace(now.limits, max_leaf_nodes=cuts + 1))
    by_hand, by_greed = (round(depth_scores(tree, None)[-1] * rows) for tree in (now.tree, rival))
    steps = boxes("The algorithm's cuts", now.table, Growth.by_step(rival, Paint.of(now.table)))
    return Stop(
        "Greed",
        split,
        '"person algorithm" 1fr / 1fr 1fr',
        Say(
            now.start,
            "This pattern is called XOR.",
            f"A person cuts down the middle, and then across each half: {cuts} cuts get "
            f"{by_hand} of {rows} rows right.",
        ),
        Question(
            "Where does the algorithm cut first?",
            ["Down the middle too", "Near an edge", "Across the middle"],
            int(peeled < rows / 10),
        ),
        [
            Say(
                best,
                f"Near an edge, where it peels off {text.count(peeled, 'row')}.",
                f"That gains {amount(most)}. The middle cut gains only "
                f"{amount(_division(now, now.start).gain)}, since both halves are still mixed.",
            ),
            Say(
                best,
                f"After {cuts} cuts it has just {by_greed} rows right, against {by_hand}.",
                "The algorithm is greedy: it takes the cut that gains most now, "
                "and never looks ahead.",
            ),
        ],
        withheld=["algorithm"],
        own={
            "person": boxes(f"A person's {cuts} cuts", now.table, still(now.tree, now.table)),
            "algorithm": excerpt(steps, [0, 1, cuts]),
        },
    )


def _division(now: Board, notch: int) -> Division:
    here = now.table.take(now.rows)
    rows = NodeRows(here, now.tree.criterion, here.y, len(here.class_names))
    return rows.divide(now.offers[notch][1])


def _sums(*divisions: Division) -> Blocks:
    """The formula and the node's impurity; then, at each press, the gain of one division too."""
    node = divisions[0].node
    known = [
        Line("Gini", "pₖ is a species' share", arithmetic.FORMULAS["gini"]),
        Line("Node", "", arithmetic.impurity("gini", node.counts.tolist(), node.impurity)),
    ]
    presses = [known]
    for each in divisions:
        sizes, after = [each.yes.rows, each.no.rows], [each.yes.impurity, each.no.impurity]
        presses.append([*known, *gain_lines("gini", node.impurity, sizes, after, each.gain)])
    blocks = [block(blackboard.board(lines), (k, k + 1)) for k, lines in enumerate(presses)]
    return Blocks("The arithmetic", blocks)
