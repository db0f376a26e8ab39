"""What the columns of 0 and 1 in a user's X stand for. It changes their wording, and no split."""

from collections.abc import Sequence
from dataclasses import replace

from treeviz.cart import Feature
from treeviz.cart.arrays import Floats

NO_SUBJECTS = "", "is", "has"  # is_cat and is_dog are not "is is cat"


def with_marks(features: Sequence[Feature], X: Floats) -> tuple[Feature, ...]:
    """island_Dream is "island is Dream" beside another island_… that no row has too.

    Any other such column "is 1".
    """
    groups: dict[str, list[int]] = {}
    for f, feature in enumerate(features):
        is_plain = feature.names is None and not feature.has_missing
        if is_plain and ((X[:, f] == 0) | (X[:, f] == 1)).all():
            groups.setdefault(feature.label.rpartition("_")[0], []).append(f)
    marked = list(features)
    for subject, group in groups.items():
        is_one_hot = len(group) > 1 and X[:, group].sum(axis=1).max() == 1
        for f in group:
            marks = features[f].label, "1"
            if is_one_hot and subject.lower() not in NO_SUBJECTS:
                marks = subject, features[f].label.removeprefix(f"{subject}_")
            marked[f] = replace(features[f], marks=marks)
    return tuple(marked)
