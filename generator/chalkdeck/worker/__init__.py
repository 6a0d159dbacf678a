"""Another process: it alone loads matplotlib, NumPy and the project's code.

`wire` and `evidence` are light, and are shared with the process that gives it work.
"""
