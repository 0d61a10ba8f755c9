"""The application: settings, the steps of a run, and the command line."""

import os

# Work is spread over processes, so threads within each would only compete. NumPy and PyTorch read
# these once, when they are imported.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
