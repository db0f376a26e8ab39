"""Results kept for as long as their Dataset lives, so that an upload takes its results with it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary, ref

from treeviz.datasets import Dataset

P = ParamSpec("P")
R = TypeVar("R")


def remember(
    most: int,
) -> Callable[[Callable[Concatenate[Dataset, P], R]], Callable[Concatenate[Dataset, P], R]]:
    """Keep the latest `most` results for each Dataset. A result must not hold the Dataset."""

    def decorate(
        work: Callable[Concatenate[Dataset, P], R],
    ) -> Callable[Concatenate[Dataset, P], R]:
        caches: WeakKeyDictionary[Dataset, Callable[..., R]] = WeakKeyDictionary()

        @wraps(work)
        def remembered(data: Dataset, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if data not in caches:
                alive = ref(data)
                caches[data] = lru_cache(most)(lambda *a, **k: work(alive(), *a, **k))  # type: ignore[arg-type]
            return caches[data](*args, **kwargs)

        return remembered

    return decorate
