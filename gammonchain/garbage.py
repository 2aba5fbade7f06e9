import atexit
import gc


def collect_garbage_seldom() -> None:
    """Imports and migrations make objects that last, and looking through them took a third of a start."""
    gc.set_threshold(20_000, 20, 100)
    # The system takes the memory back anyway.
    atexit.register(gc.freeze)
