import json
import shutil
import subprocess
from types import SimpleNamespace

import pytest
import yaml

from chalkdeck import scaffold

GIT = {"vcs": "git", "commit_id": "abc123"}
PINNED = "git+https://example.invalid/o/c.git@abc123"


@pytest.fixture
def workflow(tmp_path, monkeypatch):
    def new(record):
        installed = SimpleNamespace(read_text=lambda name: record and json.dumps(record))
        monkeypatch.setattr(scaffold.metadata, "distribution", lambda name: installed)
        scaffold.scaffold(tmp_path / "new", course=False)
        return yaml.safe_load((tmp_path / "new/.github/workflows/pages.yml").read_bytes())

    return new


@pytest.mark.parametrize(
    ("record", "default"),
    [
        (None, ""),
        ({"url": "file:///home/c", "vcs_info": GIT}, ""),
        ({"url": "https://example.invalid/o/c.git", "vcs_info": GIT}, PINNED),
        ({"url": "https://me:password@example.invalid/o/c.git", "vcs_info": GIT}, PINNED),
        ({"url": "ssh://git@example.invalid/o/c.git", "vcs_info": GIT}, PINNED),
    ],
)
def test_the_default_source_is_a_remote_repository_or_nothing(workflow, record, default):
    source = workflow(record)["env"]["CHALKDECK_SOURCE"]
    assert source == f"${{{{ vars.CHALKDECK_SOURCE || '{default}' }}}}"


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
@pytest.mark.parametrize("source", ["", "chalkdeck", PINNED])
def test_it_installs_from_a_url_only_then_checks_and_exports(workflow, source):
    install, *later = [s["run"] for s in workflow(None)["jobs"]["build"]["steps"] if "run" in s]
    script = f"CHALKDECK_SOURCE='{source}'; python() {{ echo \"$@\"; }}\n{install}"
    done = subprocess.run(["sh", "-c", script], capture_output=True, encoding="utf-8")
    if source == PINNED:
        assert done.stdout == f"-m pip install chalkdeck[browser] @ {PINNED}\n"
    else:
        assert (done.returncode, done.stdout[:9]) == (1, "::error::")
    assert later[-2:] == ["chalkdeck check", "chalkdeck export site -o public"]
