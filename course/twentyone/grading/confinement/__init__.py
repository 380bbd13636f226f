"""Where a replay runs: in a confined process, under watch, in a throwaway folder."""
