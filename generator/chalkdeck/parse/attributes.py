"""Attribute lists: reveal.js's comments, and Pandoc's `{#id .class name=value}`."""

import re
from html import unescape

from chalkdeck.model import Attributes
from chalkdeck.parse.problems import Problems, excerpt

_VALUE = r"""(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'|“(?P<curly>[^”]*)”|(?P<bare>[^\s"']+))"""
_IN_COMMENT = re.compile(rf"[\s,;]*+(?P<name>[A-Za-z_][\w:.-]*+)(?:\s*=\s*{_VALUE})?(?![=\"'])")
_IN_BRACES = re.compile(
    rf"\s*+(?:#(?P<id>\w[\w:.-]*+)|\.(?P<class>[^\W\d][\w-]*+)|(?P<name>[A-Za-z][\w-]++)={_VALUE})"
)
_DIRECTIVE = re.compile(r"<!--\s*+\.(element\b|slide\b|include(?=\s*:))\s*+:?(.*)-->", re.DOTALL)
_FLAGS = {"hidden", "controls", "autoplay", "loop", "muted", "open", "reversed", "allowfullscreen"}


def directive(comment: str) -> tuple[str, str]:
    """("slide", "id=a") for `<!-- .slide: id=a -->`, and ("", "") for an ordinary comment."""
    found = _DIRECTIVE.fullmatch(comment)
    return (found[1], found[2].strip()) if found else ("", "")


def from_comment(text: str, line: int, problems: Problems) -> dict[str, str]:
    attrs: dict[str, str] = {}
    position, unread = 0, []
    while found := _IN_COMMENT.match(text, position):
        name, value, position = found["name"].lower(), _value(found), found.end()
        if value is None and not name.startswith("data-") and name not in _FLAGS:
            unread.append(found["name"])
        else:
            attrs = combined(attrs, {name: value or ""})
    if rest := " ".join([*unread, text[position:]]).strip(" \n\t,;-"):
        hint = 'write attributes as name="value"'
        problems.warn(line, f"{excerpt(rest)!r} is not an attribute, and is ignored", hint)
    return attrs


def from_braces(text: str) -> dict[str, str] | None:
    """The attributes between braces, or None if it is ordinary text such as `{a, b}`."""
    attrs: dict[str, str] = {}
    classes, position = [], 0
    while found := _IN_BRACES.match(text, position):
        position = found.end()
        if found["class"]:
            classes.append(found["class"])
        else:
            attrs[(found["name"] or "id").lower()] = found["id"] or _value(found) or ""
    if not position or text[position:].strip():
        return None
    return with_class(attrs, " ".join(classes)) if classes else attrs


def combined(old: Attributes, new: Attributes) -> dict[str, str]:
    """`new` over `old`, except that classes and styles add up."""
    attrs = {**old, **new}
    if "class" in old and "class" in new:
        attrs["class"] = " ".join(dict.fromkeys(f"{old['class']} {new['class']}".split()))
    if old.get("style") and "style" in new:
        attrs["style"] = f"{old['style'].rstrip('; ')}; {new['style']}"
    return attrs


def with_class(attrs: Attributes, name: str) -> dict[str, str]:
    return combined(attrs, {"class": name})


def for_slide(attrs: Attributes) -> dict[str, str]:
    """Pandoc and Quarto leave out the `data-` of reveal.js's attributes."""
    short = ("background", "transition", "auto-animate", "visibility", "state", "autoslide")
    return {f"data-{name}" if name.startswith(short) else name: v for name, v in attrs.items()}


def for_picture(attrs: Attributes) -> dict[str, str]:
    """HTML's `width` and `height` take only pixels, so other units become a style."""
    result = dict(attrs)
    for name in ("width", "height"):
        size = result.pop(name, "").removesuffix("px")
        if size:
            result = combined(
                result, {name: size} if size.isdigit() else {"style": f"{name}: {attrs[name]}"}
            )
    if "fig-alt" in result:
        result["alt"] = result.pop("fig-alt")
    return result


def _value(found: re.Match[str]) -> str | None:
    if found["bare"] is not None:
        return found["bare"].rstrip(",")
    quoted = (found[form] for form in ("double", "single", "curly"))
    return next((_decoded(value) for value in quoted if value is not None), None)


def _decoded(value: str) -> str:
    """Only whole entities: `&copy=1` in a URL is not one."""
    return re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), value)
