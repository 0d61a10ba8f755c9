"""The application: settings, the steps of a run, and the command line."""

import os

# Work is spread over processes, so threads within each would only compete. numpy reads this once,
# when it is imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
