"""Finds figure functions, keys and caches them, and runs the workers."""

from chalkdeck.compute.computer import Computer

__all__ = ["Computer"]
