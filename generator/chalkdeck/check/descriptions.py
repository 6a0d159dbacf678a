"""Pictures and figures that a screen reader cannot describe."""

from chalkdeck.check.findings import Findings
from chalkdeck.model import Element, Figure, walk
from chalkdeck.render.figures import frames
from chalkdeck.render.page import Page
from chalkdeck.render.requests import figure_request
from chalkdeck.results import Drawing

_IMAGE_HINT = "write ![what it shows](FILE), or add {role=presentation} to a mere decoration"
_FIGURE_HINT = "write ![what it shows](figure:NAME), or call show(alt=...) in every frame"


def check_descriptions(page: Page, findings: Findings) -> None:
    for slide, outcomes in zip(page.deck.slides, page.computed, strict=True):
        for node in walk(slide.body):
            if isinstance(node, Element) and node.tag == "img" and not _is_described(node):
                url = node.attrs.get("src") or node.attrs.get("data-src", "")
                name = "an image" if not url or url.startswith("data:") else f"image {url!r}"
                place = slide.path, slide.line + node.line
                findings.add(place, f"{name} has no alt text", _IMAGE_HINT)
            elif isinstance(node, Figure) and not node.alt.strip():
                outcome = outcomes.get(figure_request(node, slide.path.parent, page.deck.settings))
                drawing = outcome.result if outcome else None
                if isinstance(drawing, Drawing) and not all(f.alt for f in frames(drawing)):
                    place = slide.path, slide.line + node.line
                    findings.add(place, f"figure {node.name!r} has no alt text", _FIGURE_HINT)


def _is_described(image: Element) -> bool:
    attrs = image.attrs
    is_decor = attrs.get("role") in ("presentation", "none") or attrs.get("aria-hidden") == "true"
    words = (attrs.get(name, "").strip() for name in ("alt", "aria-label", "aria-labelledby"))
    return is_decor or any(words)
