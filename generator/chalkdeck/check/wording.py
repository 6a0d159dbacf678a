"""What the page measured, in words."""

from chalkdeck.browser.devtools import Message

_SPLIT = "split the slide, or cut some of it"


def worded(fault: Message) -> tuple[str, str]:
    """The message and the hint for a fault that templates/check/ describes."""
    what = fault.get("what", "")
    more = f" (and {fault['more']} more on this slide)" if fault.get("more") else ""
    match fault["kind"]:
        case "shrunk":
            return f"the slide had to shrink to {_percent(fault['scale'])} to fit", _SPLIT
        case "crowded":
            left = _percent(fault["scale"])
            return f"the slide is crowded: its picture is left only {left} of the height", _SPLIT
        case "wide":
            message = f"this {what} is too wide, and had to shrink to {_percent(fault['scale'])}"
            return message, "shorten or break its longest line, or give it a wider column"
        case "overflows":
            return "the slide overflows, and shrinking does not make it fit", _SPLIT
        case "outside":
            return f"{what} runs off the slide{more}", "move it, or make it smaller"
        case "clipped":
            hint = "give the box around it more room, or remove its `overflow`"
            return f"{what} is cut off by its box{more}", hint
        case "small":
            size, least = fault["size"], fault["least"]
            hint = f"make it at least {least:.3g} px as it appears on the slide"
            return f"{what} is too small for a hall: {size:.3g} px{more}", hint
        case "contrast":
            colours = f"{fault['ink']} on {fault['paper']}"
            message = f"{what} has low contrast: {fault['ratio']:.1f}:1, {colours}{more}"
            return message, f"change either colour to reach {fault['least']}:1"
        case "image":
            return f"{what} cannot be shown", "the file is damaged, or not a format for browsers"
        case "link":
            return f"{what} leads to a slide that is hidden", "show that slide, or drop the link"
        case _:
            lines = what.splitlines()
            return lines[0], "\n".join(lines[1:]) or "mend the diagram's source"


def _percent(scale: float) -> str:
    return f"{min(99, round(100 * scale))}%"
