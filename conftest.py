"""Read before NumPy is imported. The tests' workers fill the cores, and a BLAS thread that waits for one spins."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
