"""The course page: a card for each deck of a folder."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from chalkdeck.diagnostics import Diagnostic, Finding, suggest
from chalkdeck.model import Settings
from chalkdeck.render import figures, templates
from chalkdeck.render.assets import Assets, Files, relative_url
from chalkdeck.render.page import Context, Page
from chalkdeck.render.shell import own_fonts, palette_css, reference_url
from chalkdeck.results import Drawing

NAME = "index.html"


@dataclass(frozen=True)
class Card:
    url: str
    title: str
    description: str
    slides: int
    draft: bool
    failed: bool
    svg: str
    image: str


def course(
    title: str, settings: Settings, pages: Sequence[Page], failed: Collection[str], context: Context
) -> tuple[Files, list[Diagnostic]]:
    assets = Assets(context.project, NAME, context.inline)
    found: list[Diagnostic] = []
    cards = [
        Card(
            relative_url(page.name, NAME),
            page.deck.title,
            page.deck.settings.description,
            len(page.deck.slides),
            page.deck.settings.draft,
            page.name in failed,
            *_cover(page, f"cover{number}-", assets, found),
        )
        for number, page in enumerate(pages)
    ]
    styles = [
        *own_fonts(assets)[:1],
        assets.generated("palette.css", palette_css()),
        assets.bundled("course.css"),
    ]
    html = templates.fill(
        "course.html",
        context.project,
        found,
        title=settings.title or title,
        settings=settings,
        styles=styles,
        cards=cards,
    )
    return {NAME: html.encode(), **({} if context.inline else assets.files)}, found


def _cover(page: Page, prefix: str, assets: Assets, found: list[Diagnostic]) -> tuple[str, str]:
    """A deck's picture: an <svg>, or the URL of an image."""
    cover = page.deck.settings.cover
    if cover and not cover.target.startswith("figure:"):
        return "", reference_url(cover, assets, found)
    results = {}
    for used in page.computed:
        for request, outcome in used.items():
            if request.kind == "figure" and request.name not in results:
                results[request.name] = outcome.result
    name = re.split("[?#]", cover.target.removeprefix("figure:"))[0] if cover else ""
    if cover and results and name not in results:
        message = f"the cover {name!r} is not a figure of this deck"
        finding = Finding("warning", message, suggest(name, results, "figures"))
        found.append(finding.at(cover.path, cover.line))
    drawing = results.get(name) or next(iter(results.values()), None)
    return figures.still(drawing, prefix) if isinstance(drawing, Drawing) else "", ""
