"""A deck as a page, with the files that it needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.model import Deck
from chalkdeck.project import Project
from chalkdeck.render import markup, templates
from chalkdeck.render.assets import Assets, Files
from chalkdeck.render.fonts import Lettering
from chalkdeck.render.formulas import Formulas
from chalkdeck.render.links import Destination, Links
from chalkdeck.render.shell import Shell, shell
from chalkdeck.render.slide import SlideWriter
from chalkdeck.render.tex import Typesetter
from chalkdeck.render.urls import Urls
from chalkdeck.results import Outcome, Request

# A formula is some hundred elements. Past this many slides, the page attaches them when near.
_EAGER_SLIDES = 30


@dataclass(frozen=True)
class Context:
    """What all the pages of one build share."""

    project: Project
    decks: Mapping[Path, Destination | None]
    outcomes: Mapping[Request, Outcome]
    typesetter: Typesetter
    inline: bool
    traced: bool = False
    course: Path | None = None  # the folder that is built, if it is not one file


@dataclass(frozen=True)
class Page:
    name: str  # its path in the output
    deck: Deck
    columns: list[list[str]]  # each slide's <section>
    computed: list[Mapping[Request, Outcome]]  # what each of `deck.slides` shows
    shell: Shell
    files: Files  # the page itself among them
    diagnostics: list[Diagnostic]


def page(destination: Destination, context: Context) -> Page:
    deck, name = destination.deck, destination.page
    assets = Assets(context.project, name, context.inline)
    links = Links(context.project, destination, context.decks, context.course)
    urls = {path: Urls(assets, links, path.parent) for path in destination.sources}
    formulas = Formulas()
    writers = [
        SlideWriter(
            slide, deck.settings, urls[slide.path], formulas, context.outcomes, n >= _EAGER_SLIDES
        )
        for n, slide in enumerate(deck.slides)
    ]
    for number, writer in enumerate(writers):
        writer.write_body(number if context.traced else None)
    # Notes come last, so that equations have the same numbers in a hand-out without them.
    for writer in writers:
        writer.write_notes()
    formulas.typeset(context.typesetter)

    sections = (writer.html() for writer in writers)
    columns = [[next(sections) for _ in column] for column in deck.columns]
    if context.inline:
        words = "".join([deck.title, deck.settings.footer, *map("".join, columns)])
        own = (
            deck.settings.css
            or deck.settings.scripts
            or (context.project.root / "templates").is_dir()
        )
        assets.lettering = Lettering(words, bool(own) or "<style" in words)
    diagrams = [source for writer in writers for source in writer.diagrams]
    around = shell(deck.settings, assets, bool(formulas), diagrams)
    if marks := [markup.problem(diagnostic.message) for diagnostic in around.diagnostics]:
        opening = columns[0][0].removesuffix("</section>")
        columns[0][0] = f'{opening}<p class="cd-problems">{" ".join(marks)}</p></section>'
    found = [diagnostic for writer in writers for diagnostic in writer.diagnostics]
    found += around.diagnostics + assets.diagnostics
    html = templates.fill(
        "deck.html",
        context.project,
        found,
        title=deck.title,
        settings=deck.settings,
        shell=around,
        columns=columns,
    )
    files: Files = {name: html.encode(), **({} if context.inline else assets.files)}
    return Page(name, deck, columns, [w.computed.used for w in writers], around, files, found)
