"""What each exercise asks, how it is judged, its known mistakes and its hints.

An instructor's own exercise needs only the two names here.
"""

from twentyone.exercises._exercise import Exercise, Mistake

__all__ = ["Exercise", "Mistake"]
