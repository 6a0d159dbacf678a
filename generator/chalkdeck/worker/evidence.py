"""What a job can learn from the disk, in a form that is cheap to compare with a later look."""

import hashlib
import os
import stat
from typing import Literal

type Question = Literal["content", "presence", "listing"]
type Fact = tuple[Question, str, str]  # the question, a path, and the answer

MISSING = "missing"
_NOT_LISTED = {".chalkdeck", "__pycache__", ".DS_Store"}
_stat = os.stat  # a worker replaces `os.stat` with one that asks these questions


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def answer(question: Question, path: str) -> str:
    """The state of `path` as it is now. Times play no part."""
    try:
        status = _stat(path)
        if question == "listing":
            names = sorted(set(os.listdir(path)) - _NOT_LISTED)  # noqa: PTH208
            return digest(os.fsencode("/".join(names)))
        if not stat.S_ISREG(status.st_mode):
            return "folder" if stat.S_ISDIR(status.st_mode) else "special"
        if question == "presence":
            # `Path(__file__).resolve()` asks this, and must not tie a figure to its whole file.
            return "file" if path.endswith(".py") else f"{status.st_size} bytes"
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            if status.st_size < 1 << 20:
                return digest(file.readall())
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    except PermissionError:
        return "forbidden"
    except OSError, ValueError:
        return MISSING
