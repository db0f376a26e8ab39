"""The Split lesson. Begin at `lesson`."""

from treeviz.lessons.split.lesson import LESSON

__all__ = ["LESSON"]
