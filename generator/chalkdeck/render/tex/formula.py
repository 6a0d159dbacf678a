"""What goes into the typesetter, and what comes out."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from chalkdeck.diagnostics import Finding


@dataclass(frozen=True)
class Formula:
    variants: tuple[str, ...]  # several when live values change it from frame to frame
    display: bool = False
    verbatim: bool = False  # reveal-md's Markdown would not have touched it, so it has no escapes
    scope: Hashable = None  # its file, throughout which macros defined in TeX hold
    macros: Mapping[str, str] = field(default_factory=dict)  # "\\R" -> "\\mathbb{R}", with #1


@dataclass(frozen=True)
class Typeset:
    variants: tuple[str, ...]  # HTML; "" for a formula that only defines macros
    display: bool  # also when an environment such as align asked for it
    pauses: int  # what follows the k-th is in elements with data-pause="k"
    findings: tuple[Finding, ...]
