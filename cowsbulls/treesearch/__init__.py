"""The tree search: a Python driver over numba kernels."""
