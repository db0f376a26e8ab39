"""The Read lesson. Begin at `lesson`."""

from treeviz.lessons.read.lesson import LESSON

__all__ = ["LESSON"]
