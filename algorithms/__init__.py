"""Reference implementations for the course, in NumPy alone. Their source is what slides list."""
