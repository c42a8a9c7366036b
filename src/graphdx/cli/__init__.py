"""The `graphdx` command."""
