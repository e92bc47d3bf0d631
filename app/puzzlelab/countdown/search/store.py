"""Where the kernels' results are gathered."""

import mmap


class ResultBuffer:
    """Rows that only ever grow in number, so that a view of them stays true."""

    def __init__(self, row_size: int, limit: int) -> None:
        try:
            # The system hands over the pages only as they are written.
            self._room = memoryview(mmap.mmap(-1, row_size * limit, access=mmap.ACCESS_COPY))
        except OSError as error:
            raise MemoryError from error
        self._filled = 0
        self.overflowed = False

    def extend(self, batch: bytes) -> None:
        kept = memoryview(batch)[: len(self._room) - self._filled]
        self.overflowed |= len(kept) < len(batch)
        self._room[self._filled : self._filled + len(kept)] = kept
        self._filled += len(kept)

    @property
    def packed(self) -> memoryview:
        return self._room[: self._filled].toreadonly()
