"""Where each column that a tree reads came from, traced through the steps of a Pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from treeviz.cart import UNSEEN, Feature, plain
from treeviz.cart.arrays import Floats
from treeviz.cart.inputs.values import is_missing
from treeviz.models.thresholds import Map, Unit

MISSING = -2  # stands beside the codes of levels, and UNSEEN, for a gap
INVERSES: dict[Any, Map] = {
    np.log: np.exp,
    np.log1p: np.expm1,
    np.log2: np.exp2,
    np.log10: partial(np.power, 10.0),
    np.sqrt: np.square,
}


@dataclass(frozen=True)
class Source:
    """One column of numbers. The columns that share one Feature object encode it together."""

    feature: Feature
    unit: Unit = field(default_factory=Unit)
    hot: int | None = None  # of a one-hot column, the code for which it is 1
    numbers: dict[int, float] | None = None  # of an ordinal column, the number for each code
    origin: int | None = None  # the column of the user's X, if it was made of just one

    @classmethod
    def indicator(cls, name: str | int) -> "Source":
        """A column of 0 and 1, such as an imputer adds to say where the gaps were."""
        return cls(Feature(name, ("False", "True")), numbers={0: 0, 1: 1})

    @property
    def label(self) -> str:
        """A name for the column as it is now."""
        label = self.feature.label
        if self.hot is not None:
            label += "_" + ("nan" if self.hot == MISSING else self.feature.show(self.hot))
        return f"scaled {label}" if self.unit.maps else label


Sources = list[Source]


def kind_of(thing: object) -> str:
    """The name of its class, or "" unless that is scikit-learn's: a subclass may do anything."""
    return type(thing).__name__ if type(thing).__module__.startswith("sklearn.") else ""


def trace(steps: Sequence[Any], sources: Sources) -> Sources:
    """The columns that come out of fitted steps. An empty list means that nothing is known."""
    for step in steps:
        if step is not None and not isinstance(step, str):  # "passthrough"
            sources = TRACERS.get(kind_of(step), _other)(step, entering(step, sources))
    return sources


def entering(step: Any, sources: Sources) -> Sources:
    """The columns that a step takes. Where the trace was lost, it begins again from the step."""
    width = getattr(step, "n_features_in_", len(sources))
    if width == len(sources):
        return sources
    return _named(getattr(step, "feature_names_in_", [f"transformed[{i}]" for i in range(width)]))


def _named(names: Any) -> Sources:
    return [_opaque(name) for name in names]


def _opaque(name: Any, origin: int | None = None) -> Source:
    """A column that was made in some way of which we know nothing, nor what it does with gaps."""
    return Source(Feature(str(name), filled=True), origin=origin)


def _as_codes(source: Source) -> Source:
    """Encoded categories that cannot be traced back, and so are shown as plain numbers."""
    return _opaque(f"code of {source.label}", source.origin)


def _names(step: Any, sources: Sources) -> tuple[list[str], list[str]]:
    """What a step calls the columns that go in, and those that come out if it can say."""
    before = list(getattr(step, "feature_names_in_", [source.label for source in sources]))
    try:
        return before, list(step.get_feature_names_out(before or None))
    except (AttributeError, TypeError, ValueError):
        return before, []


def _other(step: Any, sources: Sources) -> Sources:
    """A step that picks columns, or one that cannot be undone."""
    if hasattr(step, "get_support"):
        return [sources[i] for i in step.get_support(indices=True)]
    before, after = _names(step, sources)
    # A column that keeps its name through an unknown change must not pass for the original.
    changed = {
        name: _opaque(f"{type(step).__name__}({source.label})", source.origin)
        for name, source in zip(before, sources, strict=True)
    }
    return [changed.get(name) or _opaque(name) for name in after]


def _column_transformer(step: Any, sources: Sources) -> Sources:
    columns: Sources = []
    for name, part, _ in step.transformers_:
        place = step.output_indices_[name]
        if width := place.stop - place.start:
            made = trace([part], [sources[i] for i in step._transformer_to_input_indices[name]])
            if len(made) != width or name in (step.transformer_weights or ()):
                made = _named(f"{name}[{i}]" for i in range(width))
            columns += made
    return columns


def _union(step: Any, sources: Sources) -> Sources:
    parts = [trace([part], sources) for _, part in step.transformer_list if part != "drop"]
    if step.transformer_weights or not all(parts):
        return _other(step, sources)
    return [source for part in parts for source in part]


def _function(step: Any, sources: Sources) -> Sources:
    if step.func is None:
        return sources
    if step.func not in INVERSES or step.kw_args:
        return _other(step, sources)
    return [replace(s, unit=s.unit.then(step.func, INVERSES[step.func])) for s in sources]


def _scaler(step: Any, sources: Sources) -> Sources:
    """The arithmetic is the scaler's own, so that it rounds alike."""

    def maps(i: int) -> tuple[Map, Map]:
        scale = 1.0 if step.scale_ is None else float(step.scale_[i])
        if kind_of(step) == "MinMaxScaler":
            low = float(step.min_[i])
            return partial(_stretch, scale, low), partial(_shrink, scale, low)
        centers = step.mean_ if getattr(step, "with_mean", 0) else getattr(step, "center_", None)
        center = 0.0 if centers is None else float(centers[i])
        return partial(_shrink, scale, center), partial(_stretch, scale, center)

    return [replace(source, unit=source.unit.then(*maps(i))) for i, source in enumerate(sources)]


def _stretch(scale: float, shift: float, values: Floats) -> Floats:
    return values * scale + shift


def _shrink(scale: float, shift: float, values: Floats) -> Floats:
    return (values - shift) / scale


def _imputer(step: Any, sources: Sources) -> Sources:
    """Gaps that all get one value are still shown as gaps. Any other column is "imputed …"."""
    is_constant = kind_of(step) == "SimpleImputer" and is_missing(step.missing_values)

    def filled(i: int, source: Source) -> Source:
        feature = source.feature
        if feature.levels is not None:  # what fills a gap among codes need not be a code
            has_gaps = np.isnan([*(source.numbers or {}).values()]).any()
            return _as_codes(source) if has_gaps else source
        if feature.filled or (feature.fill is not None and is_missing(step.missing_values)):
            return source
        if not is_constant:
            return replace(source, feature=Feature(f"imputed {feature.label}", filled=True))
        fill = step.statistics_[i]
        if source.unit.maps:
            fill = source.unit.original(np.array([fill], dtype=np.float64))[0]
        return replace(source, feature=replace(feature, fill=fill))

    before, after = _names(step, sources)
    kept = {name: filled(i, sources[i]) for i, name in enumerate(before)}
    if len(kept) < len(sources):  # two columns share a name
        return _other(step, sources)
    return [kept.get(name) or Source.indicator(name) for name in after]


def _categories(step: Any, i: int, source: Source) -> tuple[Feature, list[int], list[int]]:
    """An encoder's column i as a Feature, with our codes for its categories in two orders.

    The first has a code for each of its `categories_`. The second is as it writes them out, with
    the rare ones merged into one at the end.
    """
    rare = getattr(step, "infrequent_categories_", None)
    rare = set() if rare is None or rare[i] is None else set(map(plain, rare[i]))

    def name_of(category: Any) -> str | None:
        if plain(category) in rare:
            return "infrequent"
        return None if is_missing(category) else plain(category)

    listed = names = [name_of(category) for category in step.categories_[i]]
    if rare:
        listed = [*(name for name in names if name != "infrequent"), "infrequent"]
    levels = tuple(name for name in listed if name is not None)
    code: dict[str | None, int] = {level: k for k, level in enumerate(levels)}
    code[None] = MISSING
    feature = Feature(source.label, levels, None in listed, filled=source.feature.filled)
    if (fill := source.feature.fill) is not None:
        is_level = plain(fill) in levels and None not in listed and not source.unit.maps
        feature = replace(feature, fill=plain(fill)) if is_level else replace(feature, filled=True)
    return feature, [code[name] for name in names], [code[name] for name in listed]


def _one_hot(step: Any, sources: Sources) -> Sources:
    columns = []
    for i, source in enumerate(sources):
        feature, codes, listed = _categories(step, i, source)
        if listed.count(MISSING) > 1:  # None and NaN are two categories to it
            return _other(step, sources)
        if step.drop_idx_ is not None and step.drop_idx_[i] is not None:
            listed.remove(codes[step.drop_idx_[i]])
        columns += [Source(feature, hot=code, origin=source.origin) for code in listed]
    return columns


def _ordinal(step: Any, sources: Sources) -> Sources:
    columns = []
    for i, source in enumerate(sources):
        feature, _, listed = _categories(step, i, source)
        # It counts None among the categories, and sets only NaN apart.
        last = step.categories_[i][-1]
        has_nan = last is not None and is_missing(last) and MISSING in listed
        if listed.count(MISSING) > 1 or (has_nan and listed[-1] != MISSING):
            columns.append(_as_codes(source))
            continue
        numbers = {code: float(number) for number, code in enumerate(listed)}
        if has_nan:
            numbers[MISSING] = step.encoded_missing_value
        if step.handle_unknown == "use_encoded_value":
            numbers[UNSEEN] = step.unknown_value
        columns.append(Source(feature, numbers=numbers, origin=source.origin))
    return columns


TRACERS: dict[str, Callable[[Any, Sources], Sources]] = {
    "Pipeline": lambda step, sources: trace([part for _, part in step.steps], sources),
    "ColumnTransformer": _column_transformer,
    "FeatureUnion": _union,
    "FunctionTransformer": _function,
    "OneHotEncoder": _one_hot,
    "OrdinalEncoder": _ordinal,
    **dict.fromkeys(["StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler"], _scaler),
    **dict.fromkeys(["SimpleImputer", "KNNImputer", "IterativeImputer"], _imputer),
}
