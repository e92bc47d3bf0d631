"""Groups of tiles, and tables of the values that the small ones can make.

A *group* is a choice of tiles, in which equal tiles are interchangeable. A *split* parts a group
in two. Groups are numbered by rising size, and a split's `small` never comes after its `large`.
"""

from libcpp.algorithm cimport sort

from puzzlelab.countdown.search._values cimport PRODUCT, SUM, exists, join, unjoin, whole


cdef class Groups:
    """Every group of up to `largest` of the tiles.

    What the rules bar is in no table and among no group's forms, so no search asks for it.
    """

    def __init__(self, tiles, int largest, rules):
        # A group's code is the sum of its tiles' strides: a number with a digit per distinct tile.
        cdef int codes = 1, index, code, position, following
        cdef Group group
        stride_of = {}
        for tile in dict.fromkeys(tiles):
            stride_of[tile] = codes
            codes *= tiles.count(tile) + 1
        self.strides = [stride_of[tile] for tile in tiles]
        self.index_of.assign(codes, -1)
        self.tiles, self.fractions = tiles, rules.fractions
        self.multiplies, self.divides = "*" in rules.operations, "/" in rules.operations
        group.sieve_shift = 0
        group.forms = (joined_form(SUM) | inverse_form(SUM)
                       | joined_form(PRODUCT) * self.multiplies
                       | inverse_form(PRODUCT) * self.divides)

        self.starts = [0, 0]
        smaller = {0: 0}
        for size in range(1, largest + 1):
            larger = {}
            for code, positions in smaller.items():
                for position in range(<int>self.strides.size()):
                    following = code + self.strides[position]
                    if not <uint32_t>positions >> position & 1 and self.index_of[following] < 0:
                        index = self.index_of[following] = self.all.size()
                        group.size = size
                        group.positions = larger[following] = <uint32_t>positions | 1 << position
                        group.highest = tiles[position] + self.fractions
                        self.all.push_back(group)
                        if size == 1:
                            start_table(&self.all[index], tiles[position])
                        else:
                            with nogil:  # or a census would hold up the window
                                self.find_splits(index)
            self.starts.push_back(self.all.size())
            smaller = larger

    cdef int find_splits(self, int index) except -1 nogil:
        cdef Group* group = &self.all[index]
        cdef vector[int] codes
        cdef Split split
        cdef uint64_t a, b
        cdef size_t position, part, count
        cdef int last_stride = 0, code = 0
        cdef vector[int] members
        for position in range(32):
            if group.positions >> position & 1:
                members.push_back(self.strides[position])
                code += self.strides[position]
        sort(members.begin(), members.end())
        # Each further copy of a tile extends only the parts that hold all its earlier copies.
        codes.push_back(0)
        count = 0
        for position in range(members.size()):
            if members[position] != last_stride:
                last_stride, count = members[position], codes.size()
            for part in range(codes.size() - count, codes.size()):
                codes.push_back(codes[part] + last_stride)

        group.highest = 0
        for part in range(1, codes.size() - 1):
            split.small = self.index_of[codes[part]]
            split.large = self.index_of[code - codes[part]]
            if split.small <= split.large:
                group.splits.push_back(split)
                a, b = self.all[split.small].highest, self.all[split.large].highest
                group.highest = max(group.highest, a + b, a * b * self.multiplies)
        sort(group.splits.begin(), group.splits.end(), by_small)

    def of_size(self, int size):
        return range(self.starts[size], self.starts[size + 1])

    def find(self, tuple tiles):
        """The index of the group of these tiles, or None."""
        cdef uint32_t taken = 0
        cdef size_t position
        cdef int code = 0
        cdef uint64_t tile
        for tile in tiles:
            for position in range(self.tiles.size()):
                if self.tiles[position] == tile and not taken >> position & 1:
                    taken |= 1 << position
                    code += self.strides[position]
                    break
            else:
                return None
        return self.index_of[code] if self.index_of[code] >= 0 else None

    def positions(self, int index):
        """Where the group's tiles are among all the tiles, as bits."""
        return self.all[index].positions

    def tabulate(self, indexes):
        """Table a range of groups. All smaller groups must have their tables."""
        cdef int index, first = indexes.start, last = indexes.stop
        cdef Gathering gathering
        with nogil:
            for index in range(first, last):
                gather(self.all.data(), &self.all[index], &gathering, self.fractions)
                finish_table(&self.all[index], gathering.entries)


cdef bint by_small(const Split& a, const Split& b) noexcept nogil:
    return a.small < b.small


cdef struct Gathering:
    vector[Entry] entries
    vector[uint32_t] slots  # a hash table of 1 + places in `entries`
    int shift


cdef inline int bits_for(size_t count) noexcept nogil:
    cdef int bits = 6
    while <size_t>1 << bits < count:
        bits += 1
    return bits


cdef inline int note(Gathering* gathering, Value value, int form) except -1 nogil:
    cdef size_t slot = hashed(value) >> gathering.shift
    cdef Entry* known
    cdef Entry entry
    if not exists(value):
        return 0
    while gathering.slots[slot]:
        known = &gathering.entries[gathering.slots[slot] - 1]
        if same(known.value, value):
            known.forms |= form
            return 0
        slot = (slot + 1) & (gathering.slots.size() - 1)
    entry.value, entry.size, entry.forms = value, roughly(value), form
    gathering.entries.push_back(entry)
    gathering.slots[slot] = <uint32_t>gathering.entries.size()


cdef inline int note_pair(
    Gathering* gathering, int family, Entry* a, Entry* b, bint inverses, bint fractions
) except -1 nogil:
    if a.forms & run_forms(family) and b.forms & run_forms(family):
        note(gathering, join(family, a.value, b.value, fractions), joined_form(family))
        if inverses:
            note(gathering, unjoin(family, a.value, b.value, fractions), inverse_form(family))
            note(gathering, unjoin(family, b.value, a.value, fractions), inverse_form(family))


cdef int gather(Group* groups, Group* group, Gathering* gathering, bint fractions) except -1 nogil:
    """Every sum or product is one run joined to another, or one run less another."""
    cdef size_t pairs = 0
    cdef Split split
    cdef Entry a, b
    cdef int forms = group.forms
    for split in group.splits:
        pairs += groups[split.small].table.size() * groups[split.large].table.size()
    gathering.shift = 64 - bits_for(6 * pairs)
    gathering.slots.clear()
    gathering.slots.resize(<size_t>1 << 64 - gathering.shift)
    gathering.entries.clear()
    for split in group.splits:
        for a in groups[split.small].table:
            for b in groups[split.large].table:
                note_pair(gathering, SUM, &a, &b, True, fractions)
                if forms & joined_form(PRODUCT):
                    note_pair(gathering, PRODUCT, &a, &b, forms & inverse_form(PRODUCT), fractions)


cdef extern from * nogil:
    """
    // A function object, which std::sort inlines. The order is total, so it is the same anywhere.
    struct Rising {
        template <class Entry> bool operator()(const Entry &a, const Entry &b) const {
            if (a.size != b.size) return a.size < b.size;
            if (a.value.num != b.value.num) return a.value.num < b.value.num;
            return a.value.den < b.value.den;
        }
    };
    """
    cppclass Rising:
        Rising()


cdef int finish_table(Group* group, vector[Entry]& entries) except -1 nogil:
    cdef Entry entry
    cdef uint64_t word
    cdef int bits = max(7, bits_for(16 * entries.size()))
    sort(entries.begin(), entries.end(), Rising())
    group.table.reserve(entries.size())  # unlike the copy, this raises MemoryError
    group.table = entries
    group.sieve_shift = 70 - bits
    group.sieve.resize(<size_t>1 << bits - 6)
    group.index.resize(INDEXED)
    for entry in entries:
        if entry.value.den == 1 and entry.value.num < INDEXED:
            group.index[entry.value.num] = entry.forms
        word = hashed(entry.value)
        group.sieve[word >> group.sieve_shift] |= sieve_bits(word)


cdef int start_table(Group* group, uint64_t tile) except -1 nogil:
    cdef vector[Entry] entries
    entries.resize(1)
    entries[0].value, entries[0].size, entries[0].forms = whole(tile), tile, TILE
    finish_table(group, entries)
