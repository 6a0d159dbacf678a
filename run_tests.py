"""Run the tests, setting up what they need. Arguments go to pytest."""

if __name__ == "__main__":
    import sys

    from scripts.environment import enter

    enter("dev", needs="xdist")

    import pytest

    sys.exit(pytest.main(sys.argv[1:] or ["--numprocesses=auto", "--dist=loadfile"]))
