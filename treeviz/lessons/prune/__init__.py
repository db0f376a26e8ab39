"""The Prune lesson. Begin at `lesson`."""

from treeviz.lessons.prune.lesson import LESSON

__all__ = ["LESSON"]
