from chalkdeck import figure, show, slider, steps


@figure
def slope(ax):
    for m in slider("$m$", [1, 2, 3]):
        for style in slider("Style", ["solid", "dashed"]):
            ax.plot([0, 1], [0, m], linestyle=style)
            show(m=m)


@figure
def walk(ax):
    for at in steps(range(3)):
        ax.plot([at], [at], "o")
        show(at=at)


@figure
def run(ax):
    for lap in steps(range(12), clicks=1):
        ax.plot([0, lap], [0, 1])
        show(lap=lap)
