"""Markdown to offline reveal.js decks, with figures computed at build time."""
