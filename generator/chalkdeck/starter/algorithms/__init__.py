"""Plain Python that knows nothing of slides."""
