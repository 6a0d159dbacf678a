"""Markdown to offline reveal.js decks, with figures computed at build time."""

from chalkdeck.authoring import figure, show, slider, steps, value

__all__ = ["figure", "show", "slider", "steps", "value"]
