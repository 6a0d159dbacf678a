"""Where the files that ship with the package are: inside a wheel, or beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_IN_WHEEL = (PACKAGE / "templates").is_dir()

TEMPLATES = (PACKAGE if _IN_WHEEL else PACKAGE.parents[1]) / "templates"
VENDOR = TEMPLATES / "vendor"
COURSE = PACKAGE / "course" if _IN_WHEEL else PACKAGE.parents[1]
