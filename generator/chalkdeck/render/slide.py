"""One slide's tree, as HTML."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from chalkdeck.diagnostics import Diagnostic, Finding
from chalkdeck.model import Code, Element, Figure, Mark, Math, Node, Settings, Slide, Value
from chalkdeck.render import code, figures, markup, values
from chalkdeck.render.computed import Computed, Pending, Series, Unavailable
from chalkdeck.render.figures import Later
from chalkdeck.render.formulas import Formulas
from chalkdeck.render.urls import Urls
from chalkdeck.results import Datum, Outcome, Request

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta"} | {
    "param",
    "source",
    "track",
    "wbr",
}
_RAW_TEXT = {"script", "style"}
_MEDIA = {"img", "video", "audio", "iframe", "embed", "object"}
_ATTRIBUTE_NAME = re.compile(r"""[^\s"'<>/=]+""")
_UNBROKEN = {"class": "cd-unbroken"}
_OPENING = re.compile(r"[(\[“‘„«¿¡]{1,3}\Z")
_CLOSING = re.compile(r"[.,;:!?)\]”’»…、。，-]{1,3}")
_DIAGRAM_COMMENT = re.compile(r"^[ \t]*%%(?!\{).*", re.MULTILINE)
_SHORT_FORMULA = 32  # characters of TeX, without the names of commands


class SlideWriter:
    """Write the body and the notes, typeset the deck's formulas, then take `html()`."""

    def __init__(
        self,
        slide: Slide,
        settings: Settings,
        urls: Urls,
        formulas: Formulas,
        outcomes: Mapping[Request, Outcome],
        defer_math: bool,  # leave formulas as inert text until the slide is near
    ) -> None:
        self.slide, self.settings, self.urls, self.formulas = slide, settings, urls, formulas
        self.defer_math = defer_math
        self.computed = Computed(slide, settings, outcomes, self._report)
        self.diagnostics: list[Diagnostic] = []
        self.diagrams: list[str] = []
        self._parts: list[str | Later] = []
        self._figures = 0
        self._traced = False

    def write_body(self, trace: int | None = None) -> None:
        """With `trace`, the slide carries that number and its elements carry their lines."""
        attrs, lost = self.urls.resolve("section", self.slide.attrs, self._report)
        if trace is not None:
            self._traced, attrs = True, {**attrs, "data-cd-slide": str(trace)}
        self._parts.append(f"<section{markup.attributes(attrs)}>")
        self._nodes(self.slide.body)
        self._parts.extend(map(markup.problem, lost.values()))

    def write_notes(self) -> None:
        if self.slide.notes:
            self._parts.append('<aside class="notes">')
            self._nodes(self.slide.notes)
            self._parts.append("</aside>")

    def html(self) -> str:
        return "".join(p if isinstance(p, str) else p() for p in self._parts) + "</section>"

    def _report(self, finding: Finding, line: int = 0) -> None:
        self.diagnostics.append(self.slide.report(finding, line))

    def _nodes(self, nodes: Sequence[Node], glue: bool = True) -> None:
        for node in _glued(nodes) if glue else nodes:
            if self._traced and isinstance(node, Element | Code | Figure) and node.line:
                node = replace(node, attrs={**node.attrs, "data-cd-line": str(node.line)})
            try:
                match node:
                    case str():
                        self._parts.append(markup.text(node))
                    case Element():
                        self._element(node)
                    case Math():
                        self._math(node)
                    case Code():
                        self._code(node)
                    case Figure():
                        self._figure(node)
                    case Value():
                        self._value(node)
                    case Mark():
                        self._parts.append(markup.problem(node.message))
            except Pending:
                self._parts.append('<span class="cd-pending">computing…</span>')
            except Unavailable as error:
                self._parts.append(markup.problem(str(error)))

    def _element(self, element: Element) -> None:
        # To reveal.js, a <section> inside a slide would be another slide.
        tag = "div" if element.tag == "section" else element.tag
        attrs = element.attrs
        if attrs:
            report = partial(self._report, line=element.line)
            attrs = {name: attrs[name] for name in attrs if _ATTRIBUTE_NAME.fullmatch(name)}
            attrs, lost = self.urls.resolve(tag, attrs, report)
            if lost and tag == "a":
                attrs = markup.with_class(attrs, "cd-problem") | {"title": lost.popitem()[1]}
            elif lost:
                self._parts.extend(map(markup.problem, lost.values()))
                if tag in _MEDIA and not lost.keys().isdisjoint(("src", "data-src", "data")):
                    return
            if tag == "iframe":  # an embedded site is asked for only when its slide is near
                attrs = {"loading": "lazy", **attrs}
        # A parser drops the first line break of a <pre>.
        self._parts.append(f"<{tag}{markup.attributes(attrs)}>" + "\n" * (tag == "pre"))
        if tag in _RAW_TEXT:
            source = "".join(child for child in element.children if isinstance(child, str))
            if tag == "style":
                source = self.urls.css(source, lambda f, at: self._report(f, element.line + at))
            self._parts.append(source)
        else:
            self._nodes(element.children, glue=element.attrs is not _UNBROKEN)
        if tag not in _VOID:
            self._parts.append(f"</{tag}>")

    def _code(self, block: Code) -> None:
        if block.language == "mermaid" and self.settings.mermaid is not None:
            source = _DIAGRAM_COMMENT.sub("", block.text)  # comments are private
            self.diagrams.append(source)
            attrs = markup.with_class(block.attrs, "cd-diagram mermaid")
            self._parts.append(f"<div{markup.attributes(attrs | {'data-source': source})}></div>")
        else:
            self._parts.append(code.listing(block))

    def _figure(self, figure: Figure) -> None:
        number = self._figures
        self._figures += 1
        drawing = self.computed.drawing(figure)
        label = partial(self._label, line=figure.line)
        self._parts.extend(figures.placed(figure, drawing, number, label))

    def _label(self, label: str, line: int) -> Later:
        pieces = re.split(r"\$([^$]+)\$", label)
        report = partial(self._report, line=line)
        typeset = [self.formulas.add([tex], self.slide, report) for tex in pieces[1::2]]
        return lambda: "".join(
            self._attached(typeset[i // 2]().variants[0]) if i % 2 else markup.text(piece)
            for i, piece in enumerate(pieces)
        )

    def _value(self, value: Value) -> None:
        series = self.computed.series(value, value.line)
        write = partial(values.as_html, alone=value.alone)
        variants, order = _distinct(self._formatted(value, series, write, value.line))
        tag = "span" if not value.alone else "div" if "<table" in "".join(variants) else "p"
        live = _live(series, variants, order)
        shown = variants[order[series.first]]
        kind = "cd-value cd-number" if values.is_number(series.data[0]) else "cd-value"
        self._parts.append(f'<{tag} class="{kind}"{live}>{shown}</{tag}>')

    def _math(self, math: Math) -> None:
        per_frame, leader = self._substituted(math)
        sources, order = _distinct(per_frame)
        report = partial(self._report, line=math.line)
        typeset = self.formulas.add(sources, self.slide, report, math.display, math.verbatim)

        def later() -> str:
            result = typeset()
            kind = "cd-math cd-display" if result.display else "cd-math"
            if len(re.sub(r"\\[a-zA-Z]+|[\s{}^_]", "", sources[0])) < _SHORT_FORMULA:
                kind += " cd-short"
            if not (shown := result.variants[order[leader.first]]):
                return ""
            live = _live(leader, result.variants, order)
            inner = f"<span{live}>{shown}</span>" if live else self._attached(shown)
            line = f' data-cd-line="{math.line}"' if self._traced else ""
            return f'<span class="{kind}"{line}>{inner}{markup.cue() * result.pauses}</span>'

        self._parts.append(later)

    def _attached(self, html: str) -> str:
        return f"<span{markup.inert('data-inert', html)}></span>" if self.defer_math else html

    def _substituted(self, math: Math) -> tuple[list[str], Series]:
        """The formula's TeX in each frame, and the series whose frames those are."""
        leader = Series([None])
        if not math.values:
            return [math.tex], leader
        texts = {}
        for written, value in math.values:
            series = self.computed.series(value, math.line)
            if series.figure is not None:
                if leader.figure not in (None, series.figure):
                    message = "a formula can follow only one figure"
                    raise self.computed.fail(message, "write two formulas", math.line)
                leader = series
            texts[written] = self._formatted(value, series, values.as_tex, math.line)
        pieces = re.split(f"({'|'.join(map(re.escape, texts))})", math.tex)

        def filled(at: int, frame: int) -> str:
            if at % 2 == 0:
                return pieces[at]
            tex = texts[pieces[at]][frame % len(texts[pieces[at]])]
            return values.as_base(tex) if pieces[at + 1].lstrip().startswith("^") else tex

        per_frame = [
            "".join(filled(at, frame) for at in range(len(pieces)))
            for frame in range(len(leader.data))
        ]
        return per_frame, leader

    def _formatted(
        self, value: Value, series: Series, write: Callable[[Datum, str], str], line: int
    ) -> list[str]:
        try:
            return [write(datum, value.format) for datum in series.data]
        except values.BadFormat as error:
            raise self.computed.fail(f"value {value.name!r}: {error}", "", line) from None


def _glued(nodes: Sequence[Node]) -> Sequence[Node]:
    """Each inline formula joined to the punctuation beside it, which browsers would break off."""
    if len(nodes) < 2:
        return nodes
    result = list(nodes)
    for at, node in enumerate(nodes):
        if not isinstance(node, Math) or node.display:
            continue
        before = after = ""
        if at and isinstance(text := result[at - 1], str) and (m := _OPENING.search(text[-3:])):
            before, result[at - 1] = m[0], text.removesuffix(m[0])
        following = result[at + 1] if at + 1 < len(result) else None
        if isinstance(following, str) and (m := _CLOSING.match(following)):
            after, result[at + 1] = m[0], following[m.end() :]
        if before or after:
            result[at] = Element("span", _UNBROKEN, (before, node, after))
    return result


def _distinct(items: list[str]) -> tuple[list[str], list[int]]:
    """The different items, and the place of each item among them."""
    places: dict[str, int] = {}
    order = [places.setdefault(item, len(places)) for item in items]
    return list(places), order


def _live(series: Series, variants: Sequence[str], order: list[int]) -> str:
    if len(variants) == 1:
        return ""
    data = {"figure": series.figure, "variants": variants, "order": order}
    return markup.inert_json("data-live", data)
