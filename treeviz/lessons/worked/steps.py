"""The steps of a trace, and what is said at each."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from treeviz.analysis.trace import Candidate, Node, Trace
from treeviz.analysis.two_way import TwoWay, two_way
from treeviz.figures import text
from treeviz.figures.blackboard import asked, conditions, impurity_name, score_name
from treeviz.figures.numbers import amount, apart
from treeviz.figures.traced import Traced

Kind = Literal["node", "leaf", "candidate", "winner", "end"]


class Step(NamedTuple):
    kind: Kind
    node: int
    candidate: Candidate | None = None
    tried: int = 0  # how many of the node's candidates have been scored


def steps_of(trace: Trace) -> Iterator[Step]:
    for place, node in enumerate(trace.nodes):
        yield Step("node" if node.winner else "leaf", place)
        for tried, candidate in enumerate(node.candidates, 1):
            yield Step("candidate", place, candidate, tried)
        if node.winner:
            yield Step("winner", place, node.winner, len(node.candidates))
    yield Step("end", 0)


class Teller:
    """The captions. `numbered` says that the table's first column is the row number."""

    def __init__(self, trace: Trace, traced: Traced, numbered: bool) -> None:
        self.trace, self.traced, self.numbered = trace, traced, numbered
        self.score = score_name(trace)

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
        return head, f"Its {name} is {amount(group.impurity)}. Which split lowers that most?"

    def _standing(self, node: Node, candidate: Candidate, tried: int) -> str:
        best = node.ranked(tried)[0]
        if best is candidate:
            rank = ", the best so far" if tried > 1 else ""
            return f"Its {self.score} is {amount(candidate.score)}{rank}."
        rival = asked(self.trace.table, best)
        if node.ties(best, candidate):
            return f"Its {self.score} is {amount(best.score)}, a tie with {rival}."
        own, theirs = apart([candidate.score, best.score], amount)
        return f"Its {self.score} is {own}, against {theirs} for {rival}."

    def _victory(self, place: int, winner: Candidate) -> str:
        node = self.trace.nodes[place]
        _, *others = node.ranked()
        if self.numbered and others and (lesson := self._on_row_numbers(node, winner, others[0])):
            return lesson
        said = f"Its {self.score} of {amount(winner.score)} is the largest."
        if not others:
            said = "It is the only candidate."
        elif node.ties(winner, others[0]):
            said = f"It ties with {asked(self.trace.table, others[0])}, and the first tried wins."
        if not winner.gain:
            said += " It gains nothing, but a later split may."
        if self.grown.parting and self.grown.parting[0] == place:
            tree, twin = self.grown.tree, self.grown.parting[1]
            theirs = text.shorten(text.asked(tree.split(twin), tree.features), 60)
            gain = f"{text.gain_name(tree.criterion)} {amount(tree.gain[twin])}"
            return f"{said} Grow {self._difference(winner)}, so it would ask “{theirs}” ({gain})."
        return f"{said} Its {len(winner.branches)} branches are worked next, from the left."

    def _on_row_numbers(self, node: Node, winner: Candidate, second: Candidate) -> str:
        number, useless = node.candidates[0], "A row number says nothing about a new row"
        if winner is not number:  # by gain alone nothing beats it
            own, theirs = apart([number.score, winner.score], amount)
            return (
                f"Gain ratio makes row number pay for its many branches: {own}, against {theirs}."
            )
        if not self.trace.ratio:
            return f"One row in each branch is always pure. {useless}: try the gain ratio."
        if node.ties(winner, second):
            return ""
        own, theirs = apart([winner.score, second.score], amount)
        rival = asked(self.trace.table, second)
        return (
            f"Gain ratio cuts its {amount(winner.gain)} to {own}, but that still beats {theirs} "
            f"for {rival}. {useless}."
        )

    def _beside_grow(self) -> str:
        if not self.trace.nodes[0].winner:
            return "There was nothing to split."
        given = f"Given this table and {text.CRITERIA[self.grown.tree.criterion]}, Grow"
        if not self.grown.parting:
            return f"{given} divides the rows in the same way."
        winner = self.trace.nodes[self.grown.parting[0]].winner
        assert winner
        leaves = self.grown.tree.n_leaves
        return (
            f"{given} makes another tree, of {leaves} leaves, since it {self._difference(winner)}."
        )

    def _difference(self, winner: Candidate) -> str:
        """Why Grow does not make this split."""
        if len(winner.branches) > 2:
            return "asks only yes-or-no questions"
        return f"does not score by {'gain ratio' if self.trace.ratio else self.trace.criterion}"
