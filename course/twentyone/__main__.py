"""`python -m twentyone` is the `twentyone` command."""

from twentyone.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
