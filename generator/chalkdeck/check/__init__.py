"""`chalkdeck check`: what the audience would find wrong, each at its file and line."""
