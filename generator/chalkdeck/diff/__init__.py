"""Which slides look different than at a git revision, and why."""
