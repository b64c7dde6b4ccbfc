"""The ``gridmill`` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs the command line of this process, and returns its exit status."""
    # The command looks after Ctrl-C itself, unless it finds a handler in place.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["gridmill", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
