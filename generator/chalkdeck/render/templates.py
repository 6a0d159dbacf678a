"""The Jinja templates, which a project's own `templates/` folder may extend."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.resources import TEMPLATES


def fill(name: str, root: Path, found: list[Diagnostic], **context: Any) -> str:
    own = root / "templates" / name
    if own.parent != TEMPLATES and own.is_file():
        try:
            return _environment(own.parent).get_template(name).render(context)
        except Exception as error:  # a template can raise whatever an expression can
            line = getattr(error, "lineno", 1)
            found.append(Diagnostic(own, line, "error", f"the template failed: {error}"))
    return _environment(None).get_template(f"chalkdeck/{name}").render(context)


@lru_cache(maxsize=8)
def _environment(folder: Path | None) -> jinja2.Environment:
    loader: jinja2.BaseLoader = jinja2.PrefixLoader(
        {"chalkdeck": jinja2.FileSystemLoader(TEMPLATES)}
    )
    kind = jinja2.Environment
    if folder:
        # A build runs the project's Python files and nothing else.
        from jinja2.sandbox import SandboxedEnvironment

        loader = jinja2.ChoiceLoader([loader, jinja2.FileSystemLoader(folder)])
        kind = SandboxedEnvironment
    return kind(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
