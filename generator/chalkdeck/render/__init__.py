"""From decks and computed results to the files of a site."""
