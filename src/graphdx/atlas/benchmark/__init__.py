"""The benchmark: every model on every public cohort, within it and from other studies."""
