"""The Jinja templates, which a project's own `templates/` folder may extend."""

from functools import cache
from typing import Any

import jinja2
lazy from jinja2.sandbox import SandboxedEnvironment

from chalkdeck.diagnostics import Diagnostic
from chalkdeck.project import Project
from chalkdeck.resources import TEMPLATES

_OURS = jinja2.PrefixLoader({"chalkdeck": jinja2.FileSystemLoader(TEMPLATES)})


def fill(name: str, project: Project, found: list[Diagnostic], **context: Any) -> str:
    own = project.root / "templates" / name
    if own.parent != TEMPLATES and project.is_file(own):
        try:
            return _environment(project).get_template(name).render(context)
        except Exception as error:  # a template can raise whatever an expression can
            line = getattr(error, "lineno", None) or 1
            found.append(Diagnostic(own, line, "error", f"the template failed: {error}"))
    return _our_environment().get_template(f"chalkdeck/{name}").render(context)


@cache
def _our_environment() -> jinja2.Environment:
    return jinja2.Environment(loader=_OURS, autoescape=True, trim_blocks=True, lstrip_blocks=True)


def _environment(project: Project) -> jinja2.Environment:
    # A sandbox and guarded reads, as a build runs the project's Python files and nothing else.
    own = jinja2.FunctionLoader(lambda name: project.read_text(project.root / "templates" / name))
    loader = jinja2.ChoiceLoader([_OURS, own])
    return SandboxedEnvironment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
