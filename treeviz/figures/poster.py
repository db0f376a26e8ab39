"""A poster: a tree on paper, as the SVG of boxes that each have their whole label.

It has no script and no style sheet, which sites such as GitHub would strip, and it brings its own
white paper, so that it can be read on a dark page.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from treeviz.figures.labels import Form, Mix
from treeviz.figures.layout import spread, thickness
from treeviz.figures.lettering import FONT, folded, width
from treeviz.figures.stages import Shape, Stages
from treeviz.figures.theme import HATCH_TILE, PALETTE

# In pixels.
MARGIN, GAP, DROP = 14, 10, 40  # round the picture, between neighbours, and between rows
PAD_X, PAD_Y = 9, 6  # inside a box
RULE = 7  # for the line above the details
BAR, BAR_GAP = 7, 4  # the bar of a node's classes, and the room above it
TITLE, LARGE, SMALL = 15, 13, 12  # type
LEADING, WRITING = 16, 28  # a line of text, and a line to write on
NARROWEST = 56  # a node leaves room for the word on its edge

DETAILS = 2  # the first part of a label that is one

# player/poster.js keeps to these, in the pictures that the app saves.
MEASURES: dict[str, int | str] = {
    **{"margin": MARGIN, "gap": GAP, "drop": DROP, "padX": PAD_X, "padY": PAD_Y, "rule": RULE},
    **{"bar": BAR, "barGap": BAR_GAP, "large": LARGE, "small": SMALL, "font": FONT},
    **{"leading": LEADING, "writing": WRITING, "details": DETAILS},
}

BOLD = ' font-weight="bold"'


class Box(NamedTuple):
    lines: list[tuple[str, int, int]]  # the words, their part of the label, and their baseline
    rule: int  # how far down the details begin, if there are any
    width: int
    height: int
    fill: str
    rim: str
    dashed: bool
    mix: Mix

    @classmethod
    def of(
        cls, label: Sequence[str], form: Form, fill: str, rim: str, dashed: bool, mix: Mix
    ) -> "Box":
        lines, rule, down, widest = [], 0, PAD_Y, 0.0
        for part, (own, choice) in enumerate(zip(label, form, strict=True)):
            for words in filter(None, (own if choice is True else str(choice)).split("\n")):
                if part >= DETAILS and not rule:
                    rule, down = down + RULE // 2, down + RULE
                down += LEADING if choice is True else WRITING
                lines.append((words, part, down - 4))
                widest = max(widest, width(words, not part) * (LARGE if part < DETAILS else SMALL))
        if mix:
            down += BAR_GAP + BAR
        return cls(lines, rule, 2 * round(widest / 2 + PAD_X), down + PAD_Y, fill, rim, dashed, mix)


class Poster:
    """The nodes of a tree's only stage in their places. In an `exam`, all edges are alike."""

    def __init__(
        self, growth: Stages[Shape], boxes: dict[int, Box], color: bool, exam: bool
    ) -> None:
        self.growth, self.boxes, self.color, self.exam = growth, boxes, color, exam
        self.colors = {name: each.light if color else each.grey for name, each in PALETTE.items()}
        self.faint = f' font-size="{SMALL}" fill="{self.colors["muted"]}"'
        tree, splits = growth.tree, np.flatnonzero(growth.opens == 0).tolist()
        mirrored = set(filter(growth.is_mirrored, splits))
        across, (low, high) = spread(
            tree, splits, mirrored, lambda node: max(boxes[node].width, NARROWEST) + GAP
        )
        depths = tree.node_depth[list(across)]
        heights = np.zeros(depths.max() + 1, dtype=np.intp)
        np.maximum.at(heights, depths, [boxes[node].height + DROP for node in across])
        tops = (heights.cumsum() - heights)[depths].tolist()
        self.places = {
            node: (round(x - low - GAP / 2), top)
            for (node, x), top in zip(across.items(), tops, strict=True)
        }
        self.width, self.height = round(high - low - GAP), int(heights.sum()) - DROP

    def svg(self, name: str, title: str, notes: Sequence[str]) -> str:
        """`name` is for screen readers. The title stands above the tree, and the notes below."""
        is_long = width(title, bold=True) * TITLE > max(self.width, 400)
        heading = (folded(title) if is_long else title).splitlines()
        top = MARGIN + 20 * len(heading) + 8 * bool(heading)
        bottom = top + self.height + 6 * bool(notes)
        lines = [
            *((line, MARGIN + 14 + 20 * k, TITLE) for k, line in enumerate(heading)),
            *((note, bottom + 16 + 18 * k, SMALL) for k, note in enumerate(notes)),
        ]
        widths = (width(line, size == TITLE) * size for line, _, size in lines)
        across = round(max([self.width, *widths])) + 2 * MARGIN
        down = bottom + 18 * len(notes) + MARGIN
        styles = {TITLE: f' font-size="{TITLE}"{BOLD}', SMALL: self.faint}
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
                f'viewBox="0 0 {across} {down}" role="img" aria-label="{escape(name)}" '
                f'font-family="{FONT}" font-size="{LARGE}" text-anchor="middle" '
                f'fill="{self.colors["ink"]}">',
                f"<title>{escape(name)}</title>",
                *([] if self.color else self._patterns()),
                f'<rect width="{across}" height="{down}" rx="8" fill="{self.colors["paper"]}"/>',
                f'<g transform="translate({(across - self.width) // 2} {top})">',
                *(self._edge(node) for node in self.places if node),
                *map(self._node, sorted(self.places, key=lambda node: self.places[node][::-1])),
                "</g>",
                *(_text(across // 2, y, line, styles[size]) for line, y, size in lines),
                "</svg>",
            ]
        )

    def _patterns(self) -> Iterator[str]:
        for name in sorted({name for box in self.boxes.values() for name, _ in box.mix}):
            yield (
                f'<defs><pattern id="treeviz-{name}" width="{HATCH_TILE}" height="{HATCH_TILE}" '
                'patternUnits="userSpaceOnUse" patternTransform="scale(.75)">'
                f'<path d="{PALETTE[name].hatch}" fill="#000"/></pattern></defs>'
            )

    def _edge(self, node: int) -> str:
        """It goes straight down past its parent's row before it bends, and so meets no box."""
        tree = self.growth.tree
        parent = int(tree.parent[node])
        (x0, y0), (x1, y1) = self.places[parent], self.places[node]
        thick = 1.5 if self.exam else thickness(tree, node)
        side, anchor = (1, "start") if x1 > x0 else (-1, "end")
        beside, style = round(x1 + side * (thick / 2 + 3)), f'{self.faint} text-anchor="{anchor}"'
        return (
            f'<path d="M{x0} {y0 + self.boxes[parent].height}V{y1 - DROP}'
            f'C{x0} {y1 - 16} {x1} {y1 - 30} {x1} {y1}" fill="none" '
            f'stroke="{self.colors["edge"]}" stroke-width="{thick}"/>'
        ) + _text(beside, y1 - 6, self.growth.answer(node), style)

    def _node(self, node: int) -> str:
        box, (x, y) = self.boxes[node], self.places[node]
        left, rim = x - box.width // 2, self.colors[box.rim]
        dashes = ' stroke-dasharray="4 3"' if box.dashed else ""
        parts = [
            f'<rect x="{left}" y="{y}" width="{box.width}" height="{box.height}" rx="6" '
            f'fill="{self.colors[box.fill]}" stroke="{rim}" stroke-width="1.3"{dashes}/>'
        ]
        if box.rule:
            thin = f'stroke="{rim}" stroke-width=".5"'
            parts.append(f'<path d="M{left} {y + box.rule}h{box.width}" {thin}/>')
        parts += self._bar(box, left + PAD_X, y + box.height - PAD_Y - BAR)
        styles = BOLD, "", f' font-size="{SMALL}"'
        for words, part, down in box.lines:
            parts.append(_text(x, y + down, words, styles[min(part, DETAILS)]))
        return f"<g>{''.join(parts)}</g>"

    def _bar(self, box: Box, left: float, top: int) -> Iterator[str]:
        """A part for each class, in its colour or else in its hatching."""
        for name, share in box.mix:
            right = left + share * (box.width - 2 * PAD_X)
            hatched = f'fill="url(#treeviz-{name})" stroke="#000" stroke-width=".5"'
            style = f'fill="{self.colors[name]}"' if self.color else hatched
            yield f'<path d="M{left:.1f} {top}H{right:.1f}v{BAR}H{left:.1f}z" {style}/>'
            left = right


def _text(x: int, y: int, words: str, style: str) -> str:
    return f'<text x="{x}" y="{y}"{style}>{escape(words, quote=False)}</text>'
