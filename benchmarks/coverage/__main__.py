"""Run the simulations of the tables named on the command line; by default, all."""

import sys

from benchmarks.coverage import main
from benchmarks.coverage.experiments import TABLES

if __name__ == "__main__":
    main(sys.argv[1:] or TABLES)
