import os
import shutil
import subprocess
import sys
import zipfile

from support import ROOT


def test_a_wheel_built_from_the_sdist_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "uv", "build", "--no-build-isolation", "--out-dir", tmp_path]
    subprocess.run([*build, "--python", sys.executable, ROOT], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "installed")
    assert {name.split("/")[0].split("-")[0] for name in names} == {"chalkdeck"}
    for library in ("reveal", "katex", "mermaid"):
        assert f"chalkdeck/templates/vendor/{library}/LICENSE" in names

    def python(*arguments, cwd=tmp_path):
        env = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=cwd, env=env, check=True, capture_output=True, text=True)

    assert "installed" in python("-c", "import chalkdeck; print(chalkdeck.__file__)").stdout
    python("-m", "chalkdeck", "new", "talk")
    python("-m", "chalkdeck", "build", "--strict", cwd=tmp_path / "talk")
    assert (tmp_path / "talk/site/01-first-lecture.html").exists()
    python("-m", "chalkdeck", "new", "course", "--course")
    copied = {path.name for path in (tmp_path / "course/slides").rglob("*.*")}
    assert copied >= {
        path.name for path in (ROOT / "slides").rglob("*.[mpy][dym]*") if path.suffix != ".pyc"
    }


def test_an_older_python_is_refused_before_anything_is_set_up(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "build.py", tmp_path)
    (tmp_path / ".python-version").write_text("3.99\n", "utf-8")
    done = subprocess.run([sys.executable, tmp_path / "build.py"], capture_output=True, text=True)
    assert done.returncode == 1 and "needs Python 3.99" in done.stderr
    assert not (tmp_path / ".venv").exists()
