"""The textbook's tree in stages, for the diagram."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treeviz.analysis.trace import Trace
from treeviz.figures import blackboard, text
from treeviz.figures.numbers import apart
from treeviz.figures.stages import Stages
from treeviz.figures.theme import Paint


class Arrays:
    """A trace's nodes, in the shape that a diagram takes."""

    def __init__(self, trace: Trace) -> None:
        self.trace, groups = trace, [node.group for node in trace.nodes]
        self.parent = np.array([node.parent for node in trace.nodes])
        self.node_depth = np.array([len(trace.path(node)) - 1 for node in range(len(groups))])
        self.rows = np.array([len(group.rows) for group in groups])
        self.counts = np.array([group.counts for group in groups]) if groups[0].counts else None
        self.value = np.array([node.prediction for node in trace.nodes])
        self.impurity = np.array([group.impurity for group in groups])
        self.criterion, self.weights = trace.criterion, None


@dataclass(frozen=True)
class Traced(Stages[Arrays]):
    @classmethod
    def of(cls, trace: Trace, opens: Mapping[int, int], stages: int) -> "Traced":
        """Given the stage at which each node that has a split gets it."""
        when = np.array([opens.get(node, stages) for node in range(len(trace.nodes))])
        return cls(Arrays(trace), Paint.of(trace.table), when, stages)

    @cached_property
    def predictions(self) -> list[str]:
        trace, values = self.tree.trace, self.tree.value.tolist()
        if trace.table.classes is None:
            return apart(values, more=1)
        classes = text.short_names(trace.table.class_names)
        return [classes[value] for value in values]

    def prediction(self, node: int) -> str:
        return self.predictions[node]

    def question(self, node: int) -> tuple[str, str]:
        winner = self.tree.trace.nodes[node].winner
        assert winner
        return blackboard.question(self.tree.trace.table, winner)

    def answer(self, node: int) -> str:
        return self.tree.trace.nodes[node].group.answer
