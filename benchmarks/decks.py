"""Decks generated from a seed, the same work in each tool's own dialect."""

import random

WORDS = ["model", "error", "weight", "sample", "margin", "kernel", "prior", "gradient", "noise"]
WORDS += ["the", "of", "with", "every", "lowers", "bounds", "predicts", "sparse", "linear"]
INLINE = [r"A_{N} \le B^{M}", r"\|A\|_{M} + N", r"p(A \mid B_{N}) = 0.M", r"\hat A = \frac{N}{B+M}"]
DISPLAY = [
    r"\sum_{i=1}^{N} (A_i - \theta^T B_i)^2 + M\lambda \|\theta\|^2",
    r"\int_0^{N} e^{-A^2/M}\,dA = \frac{\sqrt{\pi}}{B}",
    r"\nabla_A f = \begin{pmatrix} N & B \\ B & M \end{pmatrix} A",
]


def sentence(rng: random.Random, words: int = 7) -> str:
    return " ".join(rng.choices(WORDS, k=words)).capitalize()


def formula(rng: random.Random, shapes: list[str]) -> str:
    tex = rng.choice(shapes).replace("A", f" {rng.choice('uvwx')}").replace("B", rng.choice("abyz"))
    return tex.replace("N", str(rng.randrange(1000))).replace("M", str(rng.randrange(100))).strip()


def text_slides(count: int, seed: int) -> str:
    """Slides of bullets, with three different formulas to every two slides."""
    rng = random.Random(seed)
    slides = []
    for n in range(count):
        bullets = (
            f"- {sentence(rng)} ${formula(rng, INLINE)}$\n- **{sentence(rng, 2)}** {sentence(rng)}"
        )
        display = f"\n\n$$\n{formula(rng, DISPLAY)}\n$$" * (n % 2)
        slides.append(f"## Slide {n} edit0\n\n{bullets}\n- {sentence(rng)}{display}\n")
    return "\n---\n\n".join(slides)


def plots(count: int, seed: int) -> list[list[str]]:
    """The lines of each figure's code, which draws on `ax`."""
    rng = random.Random(seed)
    kinds = ["ax.plot(x, np.sin(K * x))", "ax.scatter(x, np.cos(K * x))", "ax.hist(np.sin(K * x))"]
    return [
        [
            f"x = np.linspace(0, 6.{n:03}, 100)",
            kinds[n % 3].replace("K", f"{rng.uniform(1, 3):.2f}"),
            'ax.set(xlabel="x", ylabel="y")',
        ]
        for n in range(count)
    ]


def chalkdeck_figures(count: int, seed: int) -> dict[str, str]:
    functions = (
        f"@figure\ndef plot{n}(ax):\n" + "".join(f"    {line}\n" for line in lines)
        for n, lines in enumerate(plots(count, seed))
    )
    slides = (f"## Figure {n} edit0\n\n![Plot {n}](figure:plot{n})\n" for n in range(count))
    return {
        "figures.py": "import numpy as np\nfrom chalkdeck import figure\n\n" + "\n".join(functions),
        "deck.md": "\n---\n\n".join(slides),
    }


def quarto_figures(count: int, seed: int) -> dict[str, str]:
    cells = (
        f"## Figure {n} edit0\n\n```{{python}}\nfig, ax = plt.subplots()\n"
        + "\n".join(lines)
        + "\nplt.show()\n```\n"
        for n, lines in enumerate(plots(count, seed))
    )
    head = "---\nformat: revealjs\njupyter: python3\nexecute:\n  cache: true\n---\n\n"
    imports = "```{python}\nimport numpy as np\nimport matplotlib.pyplot as plt\n```\n\n"
    return {"deck.qmd": head + imports + "\n".join(cells)}
