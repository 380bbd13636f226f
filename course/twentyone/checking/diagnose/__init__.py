"""Finding the cause of a wrong answer in the student's own code.

`cells` finds the code, and `program` makes the answer again from it, apart from all that the
student's kernel holds. `edits` says how the code might be changed, `trials` runs it so changed,
within `limits`, and `search` looks for a short chain of edits with which it passes.
"""
