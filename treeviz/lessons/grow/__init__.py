"""The Grow lesson. Begin at `lesson`."""

from treeviz.lessons.grow.lesson import LESSON

__all__ = ["LESSON"]
