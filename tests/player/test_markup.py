import re

import pytest

from treeviz.player import join, tag, typeset


def test_text_stays_text_in_children_and_attributes():
    made = tag("td.lit", "<b>&", tag("br"), data_pick='"><x', title=None)
    assert made == '<td class="lit" data-pick="&quot;&gt;&lt;x">&lt;b&gt;&amp;<br></td>'
    assert join(made, "<") == f"{made}&lt;"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("9/14", "<mfrac><mn>9</mn><mn>14</mn></mfrac>"),
        ("0.2467/1.5e-05", "<mfrac><mn>0.2467</mn><mn>1.5×10⁻⁵</mn></mfrac>"),
        ("pₖ²", "<msubsup><mi>p</mi><mi>k</mi><mn>2</mn></msubsup>"),
        ("−log₂ p", "<mtext>−</mtext><msub><mi>log</mi><mn>2</mn></msub><mi>p</mi>"),
        (
            "(x − 1)²",
            "<mtext>(</mtext><mi>x</mi><mo>−</mo><mn>1</mn><msup><mtext>)</mtext><mn>2</mn></msup>",
        ),
        ("1 + 2 = 3", "<mn>1</mn>|<mo>+</mo><mn>2</mn>|<mo>=</mo><mn>3</mn>"),
    ],
)
def test_a_line_becomes_mathml_that_can_break_before_a_sign(formula, expected):
    terms = re.findall("<math>(.*?)</math>", typeset(formula))
    assert re.sub(r' \w+="[^"]*"', "", "|".join(terms)) == expected
