"""The Overfit lesson. Begin at `lesson`."""

from treeviz.lessons.overfit.lesson import LESSON

__all__ = ["LESSON"]
