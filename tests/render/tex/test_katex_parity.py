"""Our extensions and shortcuts must leave correct TeX exactly as an untouched KaTeX sets it."""

import random
import re

import pytest
import quickjs

from chalkdeck.render.tex import scripts

LEAVES = r"""
x y f V 1 23 + - = < , ( ) [ ] | \alpha \Gamma \infty \le \cdot \dots \, \quad \{ \} \| \% \& é α ≤
\sin \sum \int \lim \log{}x x_i x^2 w^T f' x_i^2 \sum_{i=1}^n \int_0^1 \sum\nolimits_i \hat{x}_i
\mathbb{R}^n \mathbf{x}_1 \not= \big( \text{if} \text{a--b} \text{日本} \operatorname{rank} \iff
\mathcal{L} \ell_2 \max_k \bmod \verb|a_b| 𝐀 x² \vec{v}^2 \boldsymbol{\theta}_j
"""
SHAPES = r"""
{@} {@}^{@} {@}_{@} x_{@}^{@} \frac{@}{@} \sqrt{@} \hat{@} \overline{@} \mathbf{@} \mathrm{@}
\mathit{@} \boldsymbol{@} \left(@\right) \left\{@\middle|@\right\} \underbrace{@}_{@} \boxed{@}
\sum_{@}^{@} \binom{@}{@} \textcolor{red}{@} {\scriptstyle@} {\Large@} \overset{@}{@} \phantom{@}
\text{so$@$} \mathop{@} \mathrel{@} {@\over@} \xrightarrow{@} \cancel{@} \colorbox{red}{$@$}
\operatorname{@} \widehat{@}^{@} \textbf{a$@$} \mathbin{@} \begin{pmatrix}@&@\\@&@\end{pmatrix}
\begin{aligned}@&@\\@&@\end{aligned} \begin{cases}@&@\\@\end{cases}
\begin{array}{c|c}@&@\\\hline@&@\end{array}
"""


def random_tex(rng, depth=0):
    """A formula, with a section sign wherever one atom ends and another begins."""
    atoms = []
    for _ in range(rng.randint(1, 4 - depth)):
        if depth < 3 and rng.random() < 0.4:
            atoms.append(
                re.sub("@", lambda _: random_tex(rng, depth + 1), rng.choice(SHAPES.split()))
            )
        else:
            atoms.append(rng.choice(LEAVES.split()))
    return "".join(f" §{atom}" for atom in atoms) + " "


@pytest.fixture(scope="module")
def stock():
    context = quickjs.Context()
    context.eval(scripts.katex())
    return context.eval(
        "(tex, displayMode) => katex.renderToString(tex, {displayMode, strict: false})"
    )


@pytest.mark.parametrize("display", [False, True])
def test_random_formulas_come_out_as_in_plain_katex(tex, stock, display):
    rng = random.Random(display)
    sources = [random_tex(rng).replace("§", "") for _ in range(200)]
    for source, result in zip(sources, tex.deck(*sources, display=display), strict=True):
        assert result.variants == (stock(source, display),), source
        assert result.findings == ()


def without_pause_marks(markup):
    markup = re.sub(r'<span data-pause="\d+">([^<]*)</span>', r"\1", markup)
    return re.sub(r' data-pause="\d+"', "", markup)


def test_pauses_add_marks_and_change_nothing_else(tex):
    rng = random.Random(0)
    for _ in range(200):
        source = random_tex(rng)
        paused = re.sub("§", lambda _: r"\pause " * (rng.random() < 0.3), source)
        result = tex.one(paused, display=True)
        plain = tex.look(source.replace("§", ""), display=True)
        if any("operator's name" in finding.message for finding in result.findings):
            continue
        assert without_pause_marks(tex.look(result)) == without_pause_marks(plain), paused
        assert result.pauses == paused.count(r"\pause")
        assert tex.annotation(result) == source.replace("§", "")
