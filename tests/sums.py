"""A calculator for the formulas that are printed, which shares no code with what prints them."""

import html
import re
from fractions import Fraction
from math import log2

NUMBER = r"\d+(?:\.\d+)?(?:e[-+]?\d+)?"
SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "[": "(", "]": ")", "²": "**2"})


def calculate(expression):
    """Exactly, but for logarithms. A term before `log₂` multiplies it."""
    python = re.sub(rf"log₂ ({NUMBER}(?:/\d+)?)", r"log(\1)", expression).translate(SIGNS)
    python = re.sub(r"(?<=\d) log", " * log", python)
    python = re.sub(rf"(?<!\*\*){NUMBER}", lambda number: f"Fraction('{number[0]}')", python)
    return eval(python, {"Fraction": Fraction, "log": lambda x: Fraction(log2(x))})


def rounds_to(value, written):
    digits, _, exponent = (written := written.replace("−", "-")).partition("e")
    unit = Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
    away = (value - Fraction(written)) * (-1 if value < 0 else 1)
    return value == 0 if written == "0" else -unit / 2 <= away < unit / 2


def with_exponents(words):
    """6.003×10⁸ as 6.003e8."""
    lowered = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    return re.sub("×10([⁻⁰¹²³⁴-⁹]+)", lambda power: f"e{power[1].translate(lowered)}", words)


def check_sum(formula):
    """Each part of "a = b = c" that is all figures rounds to the last. Gives how many there are."""
    *parts, result = with_exponents(formula).split(" = ")
    sums = [part for part in parts if not re.search("[Σa-z]", re.sub(rf"log|{NUMBER}", "", part))]
    for part in sums:
        assert rounds_to(calculate(part), result), formula
    return len(sums)


def formulas(markup):
    """The typeset formulas in some HTML, as they were written."""
    return [html.unescape(each) for each in re.findall(r'role="math" aria-label="([^"]*)"', markup)]
