"""Run chalkdeck from a checkout: `python build.py --help`."""

if __name__ == "__main__":
    from scripts.environment import enter

    enter("browser", needs="markdown_it")

    from chalkdeck.cli import run

    run()
