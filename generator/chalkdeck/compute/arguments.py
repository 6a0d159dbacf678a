"""Checks the query of `figure:NAME?a=1` against the function's signature."""

import ast
import warnings

from chalkdeck.compute.outline import Function, Parameter
from chalkdeck.diagnostics import Finding, suggest

_WANTED = {
    "int": ("a whole number", (int,)),
    "float": ("a number", (int, float)),
    "bool": ("true or false", (bool,)),
}


class Refusal(Exception):
    """A request names nothing that can be run."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.finding = Finding("error", message, hint)


def bind(
    title: str, function: Function, args: tuple[tuple[str, str], ...]
) -> tuple[tuple[str, str], ...]:
    """The arguments as Python literals, spelled so that equal calls are equal. Raises Refusal."""
    parameters = {parameter.name: parameter for parameter in function.parameters}
    bound: dict[str, str] = {}
    for name, text in args:
        if name in bound:
            raise Refusal(f"{title} is given {name!r} twice")
        if name not in parameters and not function.open_ended:
            raise Refusal(
                f"{title} has no argument {name!r}", suggest(name, parameters, "it takes")
            )
        parameter = parameters.setdefault(name, Parameter(name, False, None, "", []))
        bound[name] = _literal(title, parameter, text)
    for name, parameter in parameters.items():
        if parameter.required and name not in bound:
            raise Refusal(f"{title} needs the argument {name!r}", f"add ?{name}=... to its name")
    return tuple(sorted(item for item in bound.items() if item[1] != parameters[item[0]].default))


def _literal(title: str, parameter: Parameter, text: str) -> str:
    spelled = text.strip()
    if parameter.type == "bool" or spelled in ("true", "false"):
        spelled = spelled.capitalize()  # as text, "false" would be true
    if parameter.type == "float":
        spelled = {"inf": "1e999", "-inf": "-1e999"}.get(spelled, spelled)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(spelled, mode="eval")
        value, source = ast.literal_eval(tree), ast.unparse(tree)
    except SyntaxError, ValueError, TypeError, RecursionError, MemoryError:
        value, source = text, repr(text)
    if not isinstance(value, str) and (parameter.type == "str" or repr(text) in parameter.choices):
        return repr(text)
    about = f"{parameter.name}={text} does not suit {title}"
    if parameter.choices and source not in parameter.choices:
        options = [choice.strip("'") for choice in parameter.choices]
        raise Refusal(about, suggest(text, options, "it takes"))
    if parameter.type in _WANTED and value is not None:
        wanted, types = _WANTED[parameter.type]
        if type(value) not in types and not (parameter.type == "bool" and source in ("0", "1")):
            raise Refusal(about, f"{parameter.name} takes {wanted}")
    return source
