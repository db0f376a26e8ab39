"""Draw: add, drag and erase points, and watch the tree regrow."""

from treeviz.lessons.draw.lesson import LESSON

__all__ = ["LESSON"]
