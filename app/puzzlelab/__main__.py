"""The `puzzlelab` command."""

import os
import sys


def main() -> None:
    # Nothing here uses BLAS, whose threads would spin on every core as numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from puzzlelab.cli.main import run
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
