"""The steps of a trace, and what is said at each."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from treeviz.analysis.trace import Candidate, Node, Trace
from treeviz.analysis.two_way import TwoWay, two_way
from treeviz.figures import text
from treeviz.figures.blackboard import MOST_BRANCHES, asked, conditions, impurity_name, score_name
from treeviz.figures.numbers import amount, apart
from treeviz.figures.traced import Traced
from treeviz.player import powers

Kind = Literal["node", "leaf", "candidate", "winner", "end"]


class Step(NamedTuple):
    kind: Kind
    node: int
    candidate: Candidate | None = None
    tried: int = 0  # how many of the node's candidates have been scored


def steps_of(trace: Trace) -> Iterator[Step]:
    for place, node in enumerate(trace.nodes):
        if not node.group.impurity and place and _is_crowded(trace.nodes[node.parent]):
            continue  # its parent's last step says that it is a leaf
        yield Step("node" if node.winner else "leaf", place)
        for tried, candidate in enumerate(node.candidates, 1):
            yield Step("candidate", place, candidate, tried)
        if node.winner:
            yield Step("winner", place, node.winner, len(node.candidates))
    yield Step("end", 0)


def _is_crowded(node: Node) -> bool:
    return bool(node.winner and len(node.winner.branches) > MOST_BRANCHES)


def _figures(*values: float) -> list[str]:
    return list(map(powers, apart(values, amount)))


def _figure(value: float) -> str:
    return powers(amount(value))


class Teller:
    """The captions. `numbered` says that the table's first column is the row number."""

    def __init__(self, traced: Traced, numbered: bool) -> None:
        self.trace, self.traced, self.numbered = traced.tree.trace, traced, numbered
        self.score = score_name(self.trace)

    @cached_property
    def grown(self) -> TwoWay:
        return two_way(self.trace)

    def caption(self, step: Step) -> tuple[str, str]:
        node = self.trace.nodes[step.node]
        if step.kind == "end":
            leaves = text.count(int(self.traced.leaves[-1]), "leaf", "leaves")
            return f"The tree is finished, with {leaves}.", self._beside_grow()
        if not step.candidate:
            return self._arrival(step.node)
        question = asked(self.trace.table, step.candidate)
        if step.kind == "winner":
            return f"The winner is {question}.", self._victory(step.node, step.candidate)
        place = f"Candidate {step.tried} of {len(node.candidates)}"
        return f"{place}: {question}.", self._standing(node, step.candidate, step.tried)

    def _arrival(self, place: int) -> tuple[str, str]:
        group, winner = self.trace.nodes[place].group, self.trace.nodes[place].winner
        where = text.shorten(conditions(self.trace, place), 110)
        head = f"{f'Where {where}' if place else 'The root'}: {text.count(len(group.rows), 'row')}."
        leaf = f"so it is a leaf that predicts {self.traced.prediction(place)}."
        if not group.impurity:
            return head, f"This node is pure, {leaf}"
        if not winner:
            return head, f"These rows are alike in every feature and no split can part them, {leaf}"
        name = impurity_name(self.trace)
        return head, f"Its {name} is {_figure(group.impurity)}. Which split lowers that most?"

    def _standing(self, node: Node, candidate: Candidate, tried: int) -> str:
        best = node.ranked(tried)[0]
        if best is candidate:
            rank = ", the best so far" if tried > 1 else ""
            return f"Its {self.score} is {_figure(candidate.score)}{rank}."
        rival = asked(self.trace.table, best)
        if node.ties(best, candidate):
            return f"Its {self.score} is {_figure(best.score)}, a tie with {rival}."
        own, theirs = _figures(candidate.score, best.score)
        return f"Its {self.score} is {own}, against {theirs} for {rival}."

    def _victory(self, place: int, winner: Candidate) -> str:
        node = self.trace.nodes[place]
        _, *others = node.ranked()
        if self.numbered and others and (lesson := self._on_row_numbers(node, winner, others[0])):
            return lesson
        said = f"Its {self.score} of {_figure(winner.score)} is the largest."
        if not others:
            said = "It is the only candidate."
        elif tied := [each for each in others if node.ties(winner, each)]:
            more = f" and {len(tied) - 1} more" if tied[1:] else ""
            said = f"It ties with {asked(self.trace.table, tied[0])}{more}; the first tried wins."
        if not winner.gain:
            said += " It gains nothing, but a later split may."
        if self.grown.parting and self.grown.parting[0] == place:
            return f"{said} Grow {self._difference(winner)}, so here it {self._grows_question()}."
        if _is_crowded(node):
            return f"{said} Its pure branches are leaves, and any others are worked next."
        return f"{said} Its {len(winner.branches)} branches are worked next, from the left."

    def _grows_question(self) -> str:
        """With its gain, if that can be set beside the winner's score."""
        assert self.grown.parting
        tree, twin = self.grown.tree, self.grown.parting[1]
        words = f"would ask “{text.shorten(text.asked(tree.split(twin), tree.features), 60)}”"
        if self.trace.ratio or tree.criterion != self.trace.criterion:
            return words
        return f"{words} ({self.score} {_figure(tree.gain[twin])})"

    def _on_row_numbers(self, node: Node, winner: Candidate, second: Candidate) -> str:
        number = node.candidates[0]
        if winner is not number:  # by gain alone nothing beats it
            own, theirs = _figures(number.score, winner.score)
            return (
                f"Gain ratio makes row number pay for its many branches: {own}, against {theirs}."
            )
        if not self.trace.ratio:
            return (
                "A branch of one row is always pure, but a row number says nothing about a new "
                "row. Switch on the gain ratio, which makes many branches pay."
            )
        if node.ties(winner, second):
            return ""
        own, theirs = _figures(winner.score, second.score)
        rival = asked(self.trace.table, second)
        return (
            f"Gain ratio cuts its {_figure(winner.gain)} to {own}, but that still beats {theirs} "
            f"for {rival}. So a column that names the rows must still be left out."
        )

    def _beside_grow(self) -> str:
        if not self.trace.nodes[0].winner:
            return "There was nothing to split."
        criterion = text.CRITERIA[self.grown.tree.criterion]
        given = f"On just the rows shown, with all these features and {criterion}, Grow"
        if not self.grown.parting:
            return f"{given} would divide them in the same way."
        winner = self.trace.nodes[self.grown.parting[0]].winner
        assert winner
        leaves, why = self.grown.tree.n_leaves, self._difference(winner)
        return f"{given} would make another tree, of {leaves} leaves, since it {why}."

    def _difference(self, winner: Candidate) -> str:
        """Why Grow does not make this split."""
        if len(winner.branches) > 2:
            return "asks only yes-or-no questions"
        return f"does not score by {'gain ratio' if self.trace.ratio else self.trace.criterion}"
