"""markdown-it plugins, one for each feature."""

from chalkdeck.parse.rules.braces import braces
from chalkdeck.parse.rules.containers import containers, pauses
from chalkdeck.parse.rules.html import html_blocks
from chalkdeck.parse.rules.references import citations, footnotes
from chalkdeck.parse.rules.tables import tables

PLUGINS = (tables, html_blocks, containers, pauses, footnotes, citations, braces)
