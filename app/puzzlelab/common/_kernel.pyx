"""What every kernel shares."""


cdef class Stop:
    """A flag that Python sets and kernels poll without the GIL."""

    def __cinit__(self):
        self.flag.store(False)

    def set(self):
        self.flag.store(True)

    def is_set(self):
        return self.flag.load()
