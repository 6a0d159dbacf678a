import ast

from support import ROOT

PACKAGE = ROOT / "generator/chalkdeck"
# A module may import from lower rows only, so the stages in one row never import each other.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"serve", "export", "check", "diff", "scaffold", "receipt"},
    {"pipeline", "browser"},
    {"parse", "compute", "render"},
    {"write", "worker"},
    {"settings"},
    {"project", "__init__"},
    {"model", "authoring"},
    {"results"},
    {"diagnostics", "palette", "resources"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_down():
    upward = []
    for path in PACKAGE.rglob("*.py"):
        owner = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imports(path) if owner != "starter" else ():
            package, _, rest = name.partition(".")
            target = rest.partition(".")[0]
            if package == "chalkdeck" and target in DEPTH.keys() - {owner}:
                upward += [(path.name, name)] * (DEPTH[target] <= DEPTH[owner])
    assert upward == []


def test_algorithms_need_only_numpy():
    import sys

    used = {
        name.split(".")[0] for path in (ROOT / "algorithms").glob("*.py") for name in imports(path)
    }
    assert used - sys.stdlib_module_names == {"algorithms", "numpy"}
