"""Two settings of the interpreter, each of which shortens the wait for a press."""

import gc
import sys


def tune_process() -> None:
    """Call it once the libraries are loaded."""
    # A full collection holds up every press: for 55 ms if it looks through the libraries' objects, else for 9.
    gc.freeze()
    # While a strong computer player thinks in its thread, a press is answered in 12 ms, against 65 by default.
    sys.setswitchinterval(0.001)
