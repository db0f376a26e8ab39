"""A drawing as a setting, which a link holds whole."""

import re
from functools import lru_cache

from treeviz.datasets.drawing import CLASSES, MOST_POINTS, Drawing, Point, Ruler
from treeviz.lessons.common.options import NUMBER
from treeviz.lessons.common.settings import LessonError, Option

LETTERS = "abcd"  # end a point, and give its class
LONGEST_NAME = 60
FARTHEST = 1e15  # of a ruler's ends from 0

NAME = rf"[^~]{{1,{LONGEST_NAME}}}"
RULER = rf"({NAME})~({NUMBER})~({NUMBER})~"
POINT = re.compile(rf"({NUMBER})_({NUMBER})([{LETTERS}])")
# The last sign shows that a link was not cut short, as a chat or a mail may do to a long one.
WHOLE = re.compile(rf"{RULER}{RULER}((?:{NAME}~){{{1 + len(CLASSES)}}})?([^~]*)~end")


class DrawingOption(Option[Drawing | None]):
    """None until something is drawn. Two rulers, the target and any four classes, and the points:

    `x~0~100~y~0~100~class~A~B~C~D~20_35a60_70b~end`
    """

    def parse(self, text: str) -> Drawing:
        if not (found := WHOLE.fullmatch(text.strip())):
            raise LessonError("is not a whole drawing: the link may have been cut short")
        across, up = _ruler(*found.groups()[:3]), _ruler(*found.groups()[3:6])
        target, *classes = (found[7] or "~").split("~")[:-1]
        if across.name == up.name or len(set(classes)) < len(classes):
            raise LessonError("must not have one name twice")
        return Drawing(across, up, target, tuple(classes), _points(found[8], across, up, classes))

    def spell(self, value: Drawing | None) -> str:
        return _spelled(value) if value else ""


def _ruler(name: str, low: str, high: str) -> Ruler:
    ruler = Ruler(name, float(low), float(high))
    if not -FARTHEST < ruler.low < ruler.high - 1 / FARTHEST < FARTHEST:
        raise LessonError("must have axes that run from a lower number to a higher one")
    return ruler


def _points(text: str, across: Ruler, up: Ruler, classes: list[str]) -> tuple[Point, ...]:
    found = POINT.findall(text)
    if len(found) > MOST_POINTS or POINT.sub("", text):
        raise LessonError(f"must have up to {MOST_POINTS} points, each written like 20_35a")
    points = [Point(float(x), float(y), LETTERS.index(k) if classes else 0) for x, y, k in found]
    if not all(across.low <= x <= across.high and up.low <= y <= up.high for x, y, _ in points):
        raise LessonError("must have every point within its axes")
    return tuple(points)


@lru_cache(256)  # a Visit spells its whole history after each change
def _spelled(drawing: Drawing) -> str:
    def plain(value: float) -> str:
        return repr(float(value)).removesuffix(".0")

    rulers = (
        f"{name}~{plain(low)}~{plain(high)}" for name, low, high in (drawing.across, drawing.up)
    )
    names = (drawing.target, *drawing.classes) if drawing.classes else ()
    points = "".join(f"{plain(x)}_{plain(y)}{LETTERS[k]}" for x, y, k in drawing.points)
    return "~".join([*rulers, *names, points, "end"])
