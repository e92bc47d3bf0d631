# The same kernels, which setup.py compiles for processors with AVX2.
include "_trials.pyx"
