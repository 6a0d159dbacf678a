"""From a Markdown file to a Deck.

deck      follows includes and assembles the columns
source    one file: settings, then `split`, then `slide` for each piece
scan      finds code, math and comments in raw text, for `split`, `private` and `mask`
slide     one slide, memoised: `private` > `mask` > `markdown` > `tree`
"""

from chalkdeck.parse.deck import parse_deck

__all__ = ["parse_deck"]
