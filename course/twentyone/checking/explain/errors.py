"""Choosing the sentence for an error, and showing it under a notebook's cell."""

from twentyone.checking.explain.common import BLANK, by_message
from twentyone.checking.explain.names import about_attribute, about_name
from twentyone.checking.explain.operands import about_operands
from twentyone.checking.explain.scene import ErrorExplanation, ErrorScene, blanks_in, scene_of
from twentyone.checking.explain.syntax import about_syntax
from twentyone.checking.render import show_note


def explanation_of(error: BaseException) -> ErrorExplanation | None:
    """None where nothing is sure, and for any error but Python's own."""
    try:
        if isinstance(error, SyntaxError):
            says = about_syntax(error)
            return ErrorExplanation("a line that Python cannot read", says) if says else None
        if not isinstance(error, Exception) or type(error).__module__ != "builtins":
            return None
        scene = scene_of(error)
        if scene and (explanation := _with_values(error, scene)):
            return explanation
        return by_message(f"{type(error).__name__}: {error}")
    except Exception:  # Python's own message is true without it
        return None


def _with_values(error: Exception, scene: ErrorScene) -> ErrorExplanation | None:
    if scene.node and blanks_in(scene.node):
        return BLANK
    if isinstance(error, NameError):
        return about_name(error, scene)
    if isinstance(error, AttributeError):
        return about_attribute(error, scene)
    return about_operands(error, scene)


def explain_cell(error: BaseException) -> None:
    """Put a sentence under the error at which a cell stopped."""
    if explanation := explanation_of(error):
        show_note(explanation.says)
