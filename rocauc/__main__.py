"""``python -m rocauc`` is the ``rocauc`` command."""

import sys

from rocauc._cli import main

if __name__ == "__main__":
    sys.exit(main())
