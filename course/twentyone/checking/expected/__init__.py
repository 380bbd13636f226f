"""What an exercise expects of an answer: cases, examples or a strategy, and how values compare."""
