"""Where an axis is labelled, and with what."""

import math

import numpy as np

from treeviz.cart import plain

Ticks = dict[float, str]

DAYS = {"ms": 1 / 86_400_000, "s": 1 / 86_400, "m": 1 / 1440, "D": 1, "M": 30.436875, "Y": 365.2425}
STRIDES = {  # in NumPy's units of time, shortest first
    "ms": (1, 2, 5, 10, 20, 50, 100, 200, 500),
    "s": (1, 2, 5, 10, 15, 30),
    "m": (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720),
    "D": (1, 2, 4, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
}
MOST_DATES = 4.5  # their labels are wide


def round_ticks(low: float, high: float, about: int = 6) -> Ticks:
    """Ticks at multiples of 1, 2 or 5 times a power of ten."""
    rough = (high - low) / about
    power = float(f"1e{math.floor(math.log10(rough))}")
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * 0.75)
    ticks = (k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
    return {tick: plain(tick, 14) for tick in ticks}


def whole_ticks(low: int, high: int, about: int = 8) -> Ticks:
    ticks = round_ticks(low, max(high, low + 1), about)
    return {tick: label for tick, label in ticks.items() if tick == int(tick) and tick <= high}


def log_ticks(high: int) -> list[int]:
    """Round numbers from 1 to `high` for a logarithmic axis: 1, 2, 5, 10, or only the tens."""
    multiples = (1, 2, 5) if high < 500 else (1,)
    ticks = (m * 10**power for power in range(len(str(high))) for m in multiples)
    return [tick for tick in ticks if tick <= high]


def date_ticks(low: float, high: float, per_day: int) -> Ticks:
    """Ticks at round dates or times, for days since 1970 that come in steps of 1 / `per_day`."""
    least = max((high - low) / MOST_DATES, 1 / per_day)
    strides = [(unit, stride) for unit, each in STRIDES.items() for stride in each]
    unit, stride = next(((u, s) for u, s in strides if s * DAYS[u] >= least), strides[-1])
    first = math.floor(low / DAYS[unit]) - 1
    first -= (first + (1970 if unit == "Y" else 0)) % stride
    counts = np.arange(first, math.ceil(high / DAYS[unit]) + 2, stride, dtype=np.int64)
    times = counts.astype(f"datetime64[{unit}]")
    days = (times.astype("datetime64[ms]").astype(np.int64) / 86_400_000).tolist()
    labels = (str(time).replace("T", "\n") for time in times)
    return {day: label for day, label in zip(days, labels, strict=True) if low <= day <= high}
