"""A plain sentence about a beginner's error, for an ordinary cell and for `check`.

Each sentence says only what the error and the values concerned show. Where they could mean several
things, there is none. No code of the student's runs here, not even a `__repr__`.
"""
