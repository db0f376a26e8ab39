"""Typesetting a formula that is written on one line, such as "1 − (9/14)² − (5/14)² = 0.459".

So a formula is written once, and reads well in a terminal too. It should hold no user's names.
"""

import re
from functools import lru_cache

from treeviz.player.markup import Html, tag

LOW, HIGH = "₀₁₂₃₄₅₆₇₈₉ₖᵢⱼₜ", "²"
UNSCRIPT = str.maketrans(LOW + HIGH, "0123456789kijt2")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
WORD = rf"[^\W\d_Σ{LOW}{HIGH}]{{2,}}"
OPERATOR = "[+−×÷=≤>] "  # a sign with no space after it belongs to the next number
ATOM = rf"(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|{WORD}(?: {WORD})*|{OPERATOR}|\S)[{LOW}]*{HIGH}?"
TOKEN = re.compile(rf"({ATOM})(?:/({ATOM}))?")
SCRIPTED = re.compile(rf"(.+?)(?=[{LOW}{HIGH}])([{LOW}]*)({HIGH}?)")
SIDES = re.compile(" (?== )")
TERMS = re.compile(r" (?=[+−] )(?![^()]*\))")  # before a sign, but not between round brackets


def typeset(formula: str) -> Html:
    """MathML. Two numbers or words with a slash and no space between them are a fraction.

    A browser breaks no line inside MathML, so each term is an element of its own.
    """
    sides = (tag("span", *map(_term, TERMS.split(side))) for side in SIDES.split(formula))
    return tag("span.formula", *sides, role="math", aria_label=formula)


def powers(number: str) -> str:
    """6.003e+08 as 6.003×10⁸."""
    digits, _, exponent = number.partition("e")
    return f"{digits}×10{str(int(exponent)).translate(RAISED)}" if exponent else number


@lru_cache(4096)
def _term(text: str) -> Html:
    # Few machines have a font whose brackets stretch, so the stylesheet stretches them.
    tall = "/" in text.partition("(")[2].partition(")")[0]
    parts = [
        tag("mfrac", _atom(top), _atom(bottom)) if bottom else _atom(top, tall)
        for top, bottom in TOKEN.findall(text)
    ]
    return tag("math", *parts)


def _atom(text: str, tall: bool = False) -> Html:
    if scripted := SCRIPTED.fullmatch(text):
        base, low, high = scripted.groups()
        scripts = (_atom(script.translate(UNSCRIPT)) for script in (low, high) if script)
        return tag(f"m{'sub' * bool(low)}{'sup' * bool(high)}", _atom(base, tall), *scripts)
    if text[0].isdecimal():
        return tag("mn", powers(text))
    if text[-1] == " ":
        return tag("mo", text[0], form="infix")
    if text.isalpha() and len(text) == 1 and text != "Σ":
        return tag("mi", text)
    if text[0].isalpha():
        return tag("mi.word", text)
    return tag("mtext.tall" if tall and text in "()" else "mtext", text)
