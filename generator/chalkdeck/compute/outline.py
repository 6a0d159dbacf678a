"""Reads a figure module without running it: its functions, and the code that each depends on."""

import ast
import builtins
import warnings
from dataclasses import asdict, dataclass
from typing import Any

from chalkdeck.worker.evidence import digest


@dataclass(frozen=True)
class Parameter:
    name: str
    required: bool
    default: str | None  # its source, if it is a literal
    type: str  # "int", "float", "bool", "str", or "" if anything goes
    choices: list[str]  # the sources of a Literal's values


@dataclass(frozen=True)
class Function:
    kind: str  # "figure", "value", or "" if it is not decorated
    line: int
    parameters: list[Parameter]  # without a figure's axes
    open_ended: bool  # it has **kwargs
    fault: str  # why it cannot be called, if it cannot
    keyed: list[str]  # the decorated functions that `fingerprint` covers
    fingerprint: str


def outline(source: str) -> dict[str, Function]:
    """The module's top-level functions. Raises SyntaxError."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        tree = ast.parse(source, "<figures>")
        compile(tree, "<figures>", "exec", dont_inherit=True)  # which finds further errors
    body = tree.body
    lines = source.split("\n")
    decorators = _decorator_names(body)
    # What goes wrong on import goes wrong for every figure, whichever one it is in.
    shared = [str(warning.message) for warning in caught if warning.filename == "<figures>"]
    evaluated: set[str] = set()
    mentioned: set[str] = set()
    texts: dict[str, str] = {}
    mentions: dict[str, set[str]] = {}
    for statement in body:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        text = "\n".join(lines[first - 1 : statement.end_lineno])
        if isinstance(statement, ast.FunctionDef) and _kind(statement, decorators):
            texts[statement.name] = texts.get(statement.name, "") + text
            mentions.setdefault(statement.name, set()).update(_names(statement))
            evaluated |= _evaluated(statement) - decorators.keys()
            for effect in _effects(statement, decorators):
                shared.append(ast.dump(effect))
                mentioned |= _names(effect)
        else:
            shared.append(text)
            mentioned |= _names(statement)
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                mentioned.add(statement.name)
    common = digest("\n".join([*shared, *sorted(evaluated)]).encode())
    functions = {}
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            kind = _kind(node, decorators)
            keyed = _reachable(mentioned | {node.name}, mentions) if kind else []
            fingerprint = digest("\n".join([common, *(texts[name] for name in keyed)]).encode())
            functions[node.name] = Function(
                kind,
                node.lineno,
                _parameters(node.args, skip=kind == "figure") if kind else [],
                node.args.kwarg is not None,
                _fault(node, kind),
                keyed,
                fingerprint,
            )
    return functions


def to_data(functions: dict[str, Function]) -> dict[str, Any]:
    return {name: asdict(function) for name, function in functions.items()}


def from_data(data: dict[str, Any]) -> dict[str, Function]:
    return {
        name: Function(**{**fields, "parameters": [Parameter(**p) for p in fields["parameters"]]})
        for name, fields in data.items()
    }


def _decorator_names(body: list[ast.stmt]) -> dict[str, str]:
    names = {"figure": "figure", "value": "value"}
    for node in body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("chalkdeck"):
            names |= {a.asname: a.name for a in node.names if a.asname and a.name in names}
    return names


def _decorator_kind(node: ast.expr, names: dict[str, str]) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return names.get(getattr(node, "id", None) or getattr(node, "attr", ""), "")


def _kind(node: ast.FunctionDef | ast.AsyncFunctionDef, names: dict[str, str]) -> str:
    return next(filter(None, (_decorator_kind(d, names) for d in node.decorator_list)), "")


def _effects(node: ast.FunctionDef, names: dict[str, str]) -> list[ast.expr]:
    """The parts of a definition that run on import, and so could touch other figures."""
    parts = [default for default in (*node.args.defaults, *node.args.kw_defaults) if default]
    foreign = []
    for decorator in node.decorator_list:
        if not _decorator_kind(decorator, names):
            foreign.append(decorator)
        elif isinstance(decorator, ast.Call):
            parts += [*decorator.args, *(keyword.value for keyword in decorator.keywords)]
    return foreign + [part for part in parts if any(map(_is_call, ast.walk(part)))]


def _evaluated(node: ast.FunctionDef) -> set[str]:
    """The names that a definition looks up on import, any of which may be undefined."""
    parts = [*node.decorator_list, node.args, *filter(None, [node.returns])]
    used = (each for part in parts for each in ast.walk(part))
    names = {ast.unparse(each) for each in used if isinstance(each, ast.Name | ast.Attribute)}
    return names - vars(builtins).keys()


def _is_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") != "dict"


def _names(tree: ast.AST) -> set[str]:
    """Global names that `tree` may use. A worker catches calls that this cannot see."""
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if isinstance(tree, ast.FunctionDef):
        code = [node for statement in tree.body for node in ast.walk(statement)]
        if not any(isinstance(node, ast.Global | ast.FunctionDef | ast.Lambda) for node in code):
            stored = (n for n in code if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
            names -= {node.id for node in stored}
    return names


def _reachable(names: set[str], mentions: dict[str, set[str]]) -> list[str]:
    found: set[str] = set()
    while new := (names & mentions.keys()) - found:
        found |= new
        names = set().union(*(mentions[name] for name in new))
    return sorted(found)


def _fault(node: ast.FunctionDef | ast.AsyncFunctionDef, kind: str) -> str:
    if isinstance(node, ast.AsyncFunctionDef):
        return "it cannot be `async`"
    if kind == "figure" and not (node.args.posonlyargs or node.args.args or node.args.vararg):
        return f"it must take the axes to draw on, as in `def {node.name}(ax):`"
    return ""


def _parameters(arguments: ast.arguments, skip: bool) -> list[Parameter]:
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    pairs = list(zip(positional, defaults, strict=True))[skip:]
    pairs += zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return [_parameter(argument, default) for argument, default in pairs]


def _parameter(argument: ast.arg, default: ast.expr | None) -> Parameter:
    annotation = argument.annotation
    kind = annotation.id if isinstance(annotation, ast.Name) else ""
    literal = isinstance(default, ast.Constant)
    if annotation is None and isinstance(default, ast.Constant):
        # Without an annotation, `n=1` may well be meant to take 0.5, and `mode="a"` to take 3.
        kind = {bool: "bool", int: "float", float: "float"}.get(type(default.value), "")
    choices = []
    if isinstance(annotation, ast.Subscript) and ast.unparse(annotation.value).endswith("Literal"):
        options = getattr(annotation.slice, "elts", [annotation.slice])
        choices = [ast.unparse(option) for option in options]
    return Parameter(
        argument.arg,
        default is None,
        ast.unparse(default) if default and literal else None,
        kind if kind in ("int", "float", "bool", "str") else "",
        choices,
    )
