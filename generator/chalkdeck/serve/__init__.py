"""The live preview: the same pipeline as `build`, kept running and served from memory."""
