import re

import pytest
from selectolax.lexbor import LexborHTMLParser


def presses(markup):
    """For each character, and each rule, the press on which it appears."""
    found = {}

    def visit(node, press):
        for child in node.iter(include_text=True):
            if child.tag == "-text":
                found.update(dict.fromkeys(re.sub(r"[\u200b\s]", "", child.text()), press))
                continue
            own = max(press, int(child.attributes.get("data-pause", 0)))
            if line := re.search(r"hline|frac-line", child.attributes.get("class") or ""):
                found["~" if line[0] == "hline" else "/"] = own
            visit(child, own)

    visit(LexborHTMLParser(markup).body, 0)
    return found


@pytest.mark.parametrize(
    ("source", "stages"),
    [
        (r"a \pause = b \pause + c", ["a", "=b", "+c"]),
        (r"\pause a", ["", "a"]),
        (r"12\pause 34", ["12", "34"]),
        (r"\text{ab\pause cd\pause --}", ["ab", "cd", "–"]),
        (r"{a \pause b} c", ["a", "bc"]),
        (r"\frac{a \pause b}{c} d", ["a/", "bcd"]),
        (r"a {\pause b \over c}", ["a", "b/c"]),
        (r"x \pause ^2 y", ["x", "2y"]),
        (r"x_i \pause x_j^2", ["i", "xj2"]),
        (r"a \pause \sum_{i}^{n} b", ["a", "∑inb"]),
        (r"\underbrace{a}_{\pause b} c", ["a", "bc"]),
        (r"\left( a \pause + b \right) c", ["(a", "+b)c"]),
        (r"\left( a \pause \middle| b \pause \right)^2", ["(a", "∣b", ")2"]),
        (r"\operatorname*{a}_{b} \pause \operatorname*{c}_{d}", ["ab", "cd"]),
        (r"\color{red} a \pause b", ["a", "b"]),
        (r"\hat{a \pause b} \pause \hat c", ["a", "b", "^c"]),
        (r"\begin{aligned} a &= b \pause \\ c &< d \end{aligned} e", ["a=b", "c<de"]),
        (r"\begin{aligned} a &\pause= b \\ \pause c &< d \end{aligned}", ["a", "=b", "c<d"]),
        (r"\begin{matrix} a & \pause b \\ c & d \end{matrix}", ["a", "bcd"]),
        (r"\begin{array}{c} a \pause \\ \hline b \end{array}", ["a", "~b"]),
        (r"\begin{array}{c} a \\ \hline \pause b \end{array}", ["a~", "b"]),
        (r"\begin{align} a \tag*{x} \pause \\ b \label{l} \end{align}", ["ax", "b(1)"]),
        (r"a \tag*{x} \pause b", ["a", "bx"]),
        (r"\def\then{\pause\to} a \then b", ["a", "→b"]),
        (r"a \class{fragment}{+ b} = c", ["a=c", "+b"]),
    ],
)
def test_what_follows_a_pause_waits_for_its_press(tex, source, stages):
    result = tex.one(source, display=True)
    assert result.pauses == len(stages) - 1
    assert presses(tex.look(result)) == {c: k for k, stage in enumerate(stages) for c in stage}


@pytest.mark.parametrize(
    ("source", "annotation"),
    [
        (r"a \pause = b", "a = b"),
        (r"\alpha\pause b", r"\alpha b"),
        (r"a \\\pause b", r"a \\b"),
    ],
)
def test_the_annotation_is_tex_that_works_elsewhere(tex, source, annotation):
    assert tex.annotation(tex.one(source)) == annotation
