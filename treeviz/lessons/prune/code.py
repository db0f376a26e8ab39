"""The calls that give each pruned tree, in treeviz and in scikit-learn."""

from dataclasses import asdict, replace

from treeviz.cart import Limits
from treeviz.lessons.common.growing import MOST_DEPTH
from treeviz.lessons.prune.prunings import Prunings
from treeviz.models import SHARED_CRITERIA, constructor
from treeviz.player import Notes, note

TITLE = "Every alpha from this tree's up to the next gives the same tree"
TOO_CLOSE = "No ccp_alpha gives this tree:", "the next link is too close."


def calls(prunings: Prunings, limits: Limits) -> Notes:
    if prunings.tree.depth < MOST_DEPTH:
        limits = replace(limits, max_depth=None)
    usual = asdict(Limits())
    given = "".join(f"{k}={v!r}, " for k, v in asdict(limits).items() if v != usual[k])
    theirs = "In scikit-learn, where a tie can go the other way:"
    if any(feature.names or feature.is_date for feature in prunings.tree.features):
        theirs = "In scikit-learn, which needs X as numbers and can give another tree:"

    lines = []
    for k, stage in enumerate(prunings.stages.tolist()):
        on = k, k + 1
        if (alpha := prunings.path.short_alpha(stage)) is None:
            lines.append(note(*TOO_CLOSE, on))
            continue
        ours = f"treeviz.fit(X_train, y_train, {given}ccp_alpha={alpha!r})"
        lines.append(note("This tree in Python:", ours, on, code=True))
        if limits.criterion in SHARED_CRITERIA:
            other = f"{constructor(limits, ccp_alpha=alpha)}.fit(X_train, y_train)"
            lines.append(note(theirs, other, on, code=True))
    return Notes(TITLE, lines)


def for_model(prunings: Prunings) -> Notes:
    """The setting that prunes a user's own tree so, whether or not it was pruned before."""
    own = f", with ccp_alpha={float(prunings.path.alphas[0])!r}" if prunings.path.alphas[0] else ""
    lines = [note(f"This is your tree as you fitted it{own}.", "", (0, 1))]
    for k, stage in list(enumerate(prunings.stages.tolist()))[1:]:
        if (alpha := prunings.path.short_alpha(stage)) is None:
            lines.append(note(*TOO_CLOSE, (k, k + 1)))
        else:
            head = "To get this tree, fit yours again with the same rows and random_state, and:"
            lines.append(note(head, f"ccp_alpha={alpha!r}", (k, k + 1), code=True))
    return Notes(TITLE, lines)
