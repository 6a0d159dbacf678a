"""Times chalkdeck beside whichever peers are on PATH: `python -m benchmarks --help`."""
