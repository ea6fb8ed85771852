"""Timings beside other solvers: `python -m benchmarks` runs all, `-m benchmarks.NAME` one."""

import os

# Numerical libraries read these once, when they are first imported.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[variable] = "1"
