"""Python's garbage collector, in a process that is graphdx's own."""

import atexit
import gc


def collect_rarely() -> None:
    """Imports make many objects and no garbage, and nothing needs collecting on the way out."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
