"""What stands around the slides: the theme, stylesheets, scripts and reveal.js's options."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from chalkdeck import palette
from chalkdeck.diagnostics import Diagnostic, Finding, suggest
from chalkdeck.model import Reference, Settings
from chalkdeck.project import Unreadable
from chalkdeck.render import code
from chalkdeck.render.assets import Assets, is_local
from chalkdeck.resources import TEMPLATES, VENDOR

_OWN_THEMES = {"chalk": "light", "chalk-dark": "dark"}
_OPTIONS = {"slideNumber": True, "fragmentInURL": True, "scrollActivationWidth": None}
_OWN_THEME_OPTIONS = {
    "center": False,
    "margin": 0,
    "maxScale": 8,
    "controls": False,
    "slideNumber": "c/t",
    "transition": "none",
    "backgroundTransition": "none",
}


@dataclass(frozen=True)
class Shell:
    scheme: str  # "light" or "dark" with our theme; with another, the page finds out
    styles: list[str]  # URLs
    stand_ins: Mapping[str, str]  # for a stylesheet on the network, one to use offline
    scripts: list[str]
    user_scripts: list[str]
    options: Mapping[str, Any]
    logo: str
    favicon: str
    diagnostics: list[Diagnostic]


def shell(settings: Settings, assets: Assets, has_math: bool, diagrams: list[str]) -> Shell:
    found: list[Diagnostic] = []

    def urls(*references: Reference | None) -> list[str]:
        resolved = (reference_url(each, assets, found) for each in references if each)
        return [url for url in resolved if url]

    styles = [assets.bundled(f"vendor/reveal/{name}.css") for name in ("reset", "reveal")]
    theme = _theme(settings.theme, assets, found)
    scheme = (
        "" if theme else _OWN_THEMES.get(settings.theme.target if settings.theme else "", "light")
    )
    styles += [theme] if theme else own_fonts(assets)
    remote = theme.startswith(("http:", "https:", "//"))
    stand_ins = {theme: assets.bundled("vendor/reveal/theme/simple.css")} if remote else {}
    styles += [assets.bundled("vendor/katex/katex.css")] * has_math
    styles.append(assets.generated("deck.css", palette_css() + joined("css")))
    styles += [] if theme else [assets.bundled("chalk.css")]
    styles += _highlighting(settings.highlight_theme, assets, found)
    styles += urls(*settings.css)

    libraries = ["reveal/reveal.js", "reveal/plugin/zoom.js"]
    libraries += ["mermaid/mermaid.min.js"] * bool(diagrams)
    libraries += ["mermaid/math/plugin.js"] * any("$$" in source for source in diagrams)
    scripts = [assets.bundled(f"vendor/{name}") for name in libraries]
    scripts.append(assets.generated("deck.js", joined("js")))

    options = {**_OPTIONS, **({} if theme else _OWN_THEME_OPTIONS)}
    options |= {"width": settings.width, "height": settings.height, **settings.reveal_options}
    if diagrams:
        options["mermaid"] = settings.mermaid
    logo, favicon = "".join(urls(settings.logo)), "".join(urls(settings.favicon))
    own_scripts = urls(*settings.scripts)
    return Shell(scheme, styles, stand_ins, scripts, own_scripts, options, logo, favicon, found)


def own_fonts(assets: Assets) -> list[str]:
    return [assets.bundled(f"vendor/fonts/{font}.css") for font in ("inter", "jetbrains-mono")]


def reference_url(reference: Reference, assets: Assets, found: list[Diagnostic]) -> str:
    """The URL of a file that a setting names, or "" with a warning."""

    def report(finding: Finding) -> None:
        found.append(finding.at(reference.path, reference.line))

    try:
        return assets.url(reference.target, (reference.path.parent, assets.project.root), report)
    except Unreadable as error:
        report(Finding("warning", error.message, error.hint))
        return ""


@cache
def palette_css() -> bytes:
    def rule(selector: str, colours: Mapping[str, str]) -> str:
        return selector + "{" + "".join(f"--cd-{k}:{v};" for k, v in colours.items()) + "}\n"

    light = rule(":root,.reveal section.has-light-background", palette.LIGHT)
    dark = rule(":root[data-scheme=dark],.reveal section.has-dark-background", palette.DARK)
    words = "".join(f".reveal .C{n}{{color:var(--cd-C{n})}}" for n in range(10))
    return f"{light}{dark}{words}\n".encode()


@cache
def joined(kind: str) -> bytes:
    """Our scripts or stylesheets as one file: browsers refuse modules on file:// pages.

    Those that others build on come first: `core`, then the folder's own files, then subfolders.
    """
    paths = (TEMPLATES / kind).rglob(f"*.{kind}")
    ordered = sorted(paths, key=lambda path: (len(path.parts), path.stem != "core", path.parts))
    return b"\n".join(path.read_bytes() for path in ordered)


@cache
def _stock_themes() -> set[str]:
    return {path.stem for path in (VENDOR / "reveal/theme").glob("*.css")}


def _theme(theme: Reference | None, assets: Assets, found: list[Diagnostic]) -> str:
    """The URL of another theme than ours, or ""."""
    if theme is None or theme.target in _OWN_THEMES:
        return ""
    if theme.target.lower() in _stock_themes():
        return assets.bundled(f"vendor/reveal/theme/{theme.target.lower()}.css")
    if is_local(theme.target) and "." not in theme.target:
        hint = suggest(theme.target, {*_OWN_THEMES, *_stock_themes()}, "themes")
        finding = Finding("warning", f"no theme named {theme.target!r}", hint)
        found.append(finding.at(theme.path, theme.line))
        return ""
    return reference_url(theme, assets, found)


def _highlighting(theme: Reference | None, assets: Assets, found: list[Diagnostic]) -> list[str]:
    if theme is None:
        return []
    if (css := code.stylesheet(theme.target)) is None:
        hint = suggest(theme.target, code.style_names(), "highlight themes")
        finding = Finding("warning", f"no highlight theme like {theme.target!r}", hint)
        found.append(finding.at(theme.path, theme.line))
        return []
    name = "".join(char if char.isalnum() else "-" for char in theme.target.lower())
    return [assets.generated(f"highlight/{name[-60:]}.css", css.encode())]
