"""`source=PATH::NAME`: a listing read from the project's own code."""

import ast
import warnings
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from chalkdeck.diagnostics import suggest
from chalkdeck.model import Element, Node
from chalkdeck.parse.attributes import combined
from chalkdeck.parse.code import described, source_of, with_line_numbers
from chalkdeck.parse.problems import Problems
from chalkdeck.project import Project, Unreadable


def read_listing(project: Project, folder: Path, listing: Element, problems: Problems) -> Node:
    info = str(listing.children[0])
    file, _, name = source_of(info).partition("::")
    try:
        located = project.locate(file, folder, project.root)
        text = project.read_text(located.path)
        if name:
            text = _definition(text, name, file)
    except Unreadable as problem:
        return problems.error(listing.line, problem.message, problem.hint)
    if located.finding:
        problems.append((listing.line, located.finding))
    code = described(text.strip("\n"), info, listing.line, problems)
    language = code.language or ("python" if name else located.path.suffix[1:])
    attrs = combined(code.attrs, listing.attrs)
    code = replace(code, language=language, attrs=attrs, source=located.path)
    return with_line_numbers(code, listing.attrs, problems)


def _definition(text: str, name: str, file: str) -> str:
    try:
        definitions = _definitions(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        hint = "`::NAME` picks a function or class from a Python file"
        raise Unreadable(f"cannot read {file} as Python: {error}", hint) from None
    if name not in definitions:
        raise Unreadable(f"{file} defines no {name!r}", suggest(name, definitions, "it defines"))
    first, last = definitions[name]
    rows = text.split("\n")[first - 1 : last]
    margin = rows[0][: len(rows[0]) - len(rows[0].lstrip())]
    return "\n".join(row.removeprefix(margin) for row in rows)


@lru_cache(maxsize=64)
def _definitions(text: str) -> dict[str, tuple[int, int]]:
    """The first and last line of each function and class, by its dotted name."""
    with warnings.catch_warnings(action="ignore"):
        module = ast.parse(text)
    found = {}
    waiting: list[tuple[ast.AST, str]] = [(module, "")]
    while waiting:
        parent, prefix = waiting.pop()
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                first = min(part.lineno for part in (node, *node.decorator_list))
                found[prefix + node.name] = (first, node.end_lineno or first)
                waiting.append((node, f"{prefix}{node.name}."))
            elif isinstance(node, ast.stmt):
                waiting.append((node, prefix))
    return found
