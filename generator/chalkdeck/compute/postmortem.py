"""Says why a worker died, from the traceback that faulthandler wrote as it did."""

import re
from pathlib import Path

from chalkdeck.diagnostics import Finding
from chalkdeck.worker.wire import Job

_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*?)\r?$', re.MULTILINE)


def explain(job: Job, last_words: str) -> Finding:
    # It writes ASCII, with escapes for the rest.
    prefix = str(Path(job.root, "x"))[:-1].encode("ascii", "backslashreplace").decode()
    stack = [
        (_unescape(file.removeprefix(prefix)).replace("\\", "/"), line, _unescape(function))
        for file, line, function in reversed(_FRAME.findall(last_words))
        if file.startswith(prefix) and "-packages" not in file and not _is_ours(file)
    ]
    line = next((line for file, line, _ in reversed(stack) if file == job.path), job.line)
    title = f"{job.kind} {job.function!r}"
    where = f"{job.path}:{line}"
    hint = [f"{file}:{line}, in {function}" for file, line, function in stack[-12:]]
    if last_words.startswith("Timeout"):
        hint.append("make it quicker, or raise the setting `figureTimeout`")
        message = f"{title} was stopped at {where}: it passed the time limit of {job.timeout:g} s"
    elif fatal := re.search(r"(?:Fatal Python error|Windows fatal exception): (.*\w)", last_words):
        message = f"{title} crashed at {where}: {fatal[1]}"
    else:
        message = f"{title} at {where} ended its process"
        hint.append("it called os._exit, or the system killed it, perhaps for want of memory")
    return Finding("error", message, "\n".join(hint))


def _is_ours(file: str) -> bool:
    return Path(file).is_relative_to(Path(__file__).parents[1])


def _unescape(text: str) -> str:
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda match: chr(int(match[1][1:], 16)), text)
