"""What every kernel shares."""


cdef class Stop:
    """A flag that Python sets and kernels poll without the GIL."""

    def __cinit__(self):
        self.flag.store(False)

    def set(self):
        self.flag.store(True)

    def is_set(self):
        return self.flag.load()


cdef extern from * nogil:
    """
    static void throw_and_catch() { try { throw 0; } catch (int) {} }
    """
    void throw_and_catch() noexcept


def prepare_thread():
    """A thread's first C++ exception needs memory, and aborts if it is about having none left."""
    throw_and_catch()
