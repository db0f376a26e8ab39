"""Numbers as they are written on screen: short, but never so short that they mislead."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from treeviz.cart import plain
from treeviz.cart.rules import digits_above_spread
from treeviz.player import powers

Write = Callable[[float, int], str]  # a value, with some more digits than usual

MOST_DIGITS = 11  # more than usual; beyond these, a float's own errors would show
HALF_UP = 1 + 1e-15  # so that 0.0625 is written 0.063, as by hand
LARGE = 1000  # below it, sums have the three decimals that students are asked for


def number(value: float, more: int = 0, huge: float = 1e12) -> str:
    """Three significant digits and `more`. The whole part is kept, unless the value is `huge`."""
    if abs(value) >= huge:
        return f"{value:.{3 + more}g}"
    return plain(float(value) * HALF_UP, max(3 + more, len(f"{abs(value):.0f}")))


def cost(value: float, more: int = 0) -> str:
    """A number for sums, in which a long whole part would need still longer terms."""
    return number(value, more, huge=1e7)


def amount(value: float, more: int = 0) -> str:
    """An impurity or a gain: three decimals and `more`, unless it is very small or LARGE."""
    value *= 1 + 10.0 ** -(12 + more)  # a difference of floats may fall just short of a half
    if 0.001 <= value < LARGE:
        return f"{value * HALF_UP:.{3 + more}f}"
    return cost(value, more + (-1 if value < 1 else 1))


def average(value: float, more: int = 0) -> str:
    """A mean in a sum: as fine as an `amount`, but with no zeros at its end."""
    return number(value, more + (len(str(int(abs(value)))) if abs(value) < LARGE else 1))


def percent(share: float) -> str:
    """A share that reads 100% only if it is."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


def apart(values: Iterable[float], write: Write = number, more: int = 0) -> list[str]:
    """The values, with further digits for just those that differ but would look alike."""
    cleaned = [float(f"{value:.14g}") for value in values]
    written = {value: write(value, more) for value in cleaned}
    for digits in range(more + 1, MOST_DIGITS + 1):
        uses = Counter(map(float, written.values()))
        if len(uses) == len(written):
            break
        written |= {v: write(v, digits) for v, text in written.items() if uses[float(text)] > 1}
    return [written[value] for value in cleaned]


def means(values: Iterable[float], variance: float) -> list[str]:
    """Means of a target with that variance: apart, and fine enough to show its spread."""
    values = list(values)
    more = digits_above_spread(max(values, key=abs, default=0), variance)
    return apart(values, more=min(more, MOST_DIGITS))


def printed(value: float) -> str:
    """An `amount` for a sentence or a label, where 2.3e+09 is written 2.3×10⁹."""
    return powers(amount(value))


def printed_apart(values: Iterable[float], more: int = 0) -> list[str]:
    return [powers(each) for each in apart(values, amount, more)]


class Sum(NamedTuple):
    terms: list[str]
    result: str
    more: int  # the digits that its terms needed


def worked(
    formula: Callable[..., Decimal],
    terms: Sequence[float],
    result: float,
    write: Write = amount,
    more: int = 0,
    write_term: Write | None = None,
) -> Sum:
    """A sum that comes out on a calculator: the formula of the written terms rounds to the result.

    The terms get as many digits as that takes. If none are enough, as when the result lies
    halfway between two roundings, the result gets another.
    """
    for finer in more, more + 1:
        shown = write(result, finer) if result else "0.000"
        half = Decimal(5).scaleb(int(Decimal(shown).as_tuple().exponent) - 1)
        for digits in range(MOST_DIGITS + 1):
            written = [(write_term or write)(term, digits) for term in terms]
            answer = formula(*map(Decimal, written))
            if -half <= answer - Decimal(shown) < half:
                return Sum(written, shown if answer else "0", digits)
    return Sum(written, shown, MOST_DIGITS)
