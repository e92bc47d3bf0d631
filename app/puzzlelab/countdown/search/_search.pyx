"""Lists every solution once, from the target backwards.

A flattened sum is a run of added terms, perhaps less a run of subtracted ones; a product likewise.
A run gives up its terms in one fixed order, least group first. So each flattened form is reached
by exactly one path and nothing has to be remembered to avoid repeats. At each step the small side
of a split offers the values in its table, and the large side is asked for what is then needed.

For example, to make 792 from the group {100, 8, 5, 3}:

    cut      as a sum, at the split {5, 3} | {100, 8}. The table of {5, 3} offers 2, 8 and 15.
    ask      with 8 as the subtracted run, the added run must be 800, which {100, 8} has.
    unroll   that run is one term, a product, so 800 becomes an *open* term.
    peel     the other run, 8, is itself a sum: 5 comes off as a term, and 3 is the rest.
    expand   the open term is cut in its turn, now as a product: 100 comes off, and 8 is the rest.
    record   nothing is open, so 100 * 8 - 5 - 3 is sent.

Peeling 3 first would give the same sum, and `compare` forbids it: {5} is the lesser group.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.vector cimport vector

from puzzlelab.common._kernel cimport Stop
from puzzlelab.countdown.search._groups cimport (
    Entry, Group, Groups, Split, forms_of, inverse_form, joined_form, run_forms, table_end,
    term_forms
)
from puzzlelab.countdown.search._outlines cimport Outline, Outlines
from puzzlelab.countdown.search._skips cimport (
    next_fraction_side, next_fraction_term, next_side, next_term
)
from puzzlelab.countdown.search._terms cimport (
    FIRST_OPERATOR, LEAF, MOST_NODES, OPEN, Node, Row, has_spare_term, put_in_order,
    repeats_a_value
)
from puzzlelab.countdown.search._values cimport Value, join, larger, roughly, unjoin, whole


cdef enum:
    BATCH = 1024


cdef struct Run:
    int group
    Value value
    int forms
    bint inverse
    Run* then  # the other run of the same sum or product, if it is still to come


cdef inline int compare(int group, Value value, Node* other) noexcept nogil:
    """The fixed order of terms."""
    if group != other.group:
        return group - other.group
    if value.num != other.value.num:
        return -1 if value.num < other.value.num else 1
    return (value.den > other.value.den) - (value.den < other.value.den)


cdef int compare_trees(Node* a, Node* b) noexcept nogil:
    cdef int term, order = compare(a.group, a.value, b) or a.inverse - b.inverse or a.kind - b.kind
    if order or a.kind == LEAF:
        return order
    if a.count != b.count:
        return a.count - b.count
    for term in range(a.count):
        order = compare_trees(&a.terms[term], &b.terms[term])
        if order:
            break
    return order


@cython.final
cdef class Lister:
    cdef Groups owner
    cdef Group* groups
    cdef Outlines outliner
    cdef Outline* outlines  # only with fractions
    cdef bint fractions, padded
    cdef Stop stop
    cdef object send, error
    cdef Node[MOST_NODES] nodes
    cdef int used
    cdef Row[BATCH] rows
    cdef int waiting, batch
    cdef int64_t listed

    def __init__(self, Groups groups, bint padded, Stop stop, send, Outlines outlines=None):
        self.owner, self.groups, self.fractions = groups, groups.all.data(), groups.fractions
        self.padded, self.stop, self.send = padded, stop, send
        self.batch = 1
        if self.fractions and outlines is not None:
            self.outliner, self.outlines = outlines, outlines.all.data()

    def run(self, uint64_t value, int size, int share, int shares):
        """Send one share of the solutions that make the value with exactly this many tiles."""
        cdef int index, turn = 0
        cdef Split split
        with nogil:
            for index in range(self.owner.starts[size], self.owner.starts[size + 1]):
                self.begin(index, value)
                for split in self.groups[index].splits:
                    if turn % shares == share:
                        self.cut_root(split)
                    turn += 1
            self.flush()
        if self.error:
            raise self.error

    def run_rounds(self, vector[int] groups, vector[uint64_t] targets, bint use_all, int reach):
        """Send the solutions of many rounds, and say how many each has.

        A round is a group and a target. With no exact solution it has the nearest ones, as long
        as they are within reach of the target, or of the most that the group could make.
        """
        cdef vector[int64_t] counts
        cdef size_t place
        cdef uint64_t target, distance, least
        counts.resize(groups.size())
        self.batch = BATCH
        with nogil:
            for place in range(groups.size()):
                self.listed, target = 0, targets[place]
                distance = least = target - min(target, self.groups[groups[place]].highest)
                while not self.listed and distance <= least + reach:
                    self.list_within(groups[place], target + distance, use_all)
                    if 0 < distance < target:
                        self.list_within(groups[place], target - distance, use_all)
                    distance += 1
                counts[place] = self.listed
            self.flush()
        if self.error:
            raise self.error
        return counts

    cdef void list_within(self, int group, uint64_t value, bint use_all) noexcept nogil:
        """Every smaller group within a group is a side of one of its splits."""
        cdef Split split
        if not use_all:
            for split in self.groups[group].splits:
                self.list_within(split.small, value, True)
                if split.large != split.small:
                    self.list_within(split.large, value, True)
        if self.begin(group, value):
            for split in self.groups[group].splits:
                self.cut_root(split)

    cdef inline bint begin(self, int group, uint64_t value) noexcept nogil:
        """Set the root, and say whether the group might make it."""
        cdef int forms = forms_of(&self.groups[group], whole(value))
        self.used = 0
        self.add_term(NULL, group, whole(value), forms, False)
        if forms and self.groups[group].size == 1:
            self.record()
        return forms

    cdef inline void cut_root(self, Split split) noexcept nogil:
        cdef int family
        for family in range(2):
            self.cut(&self.nodes[0], family, split)

    cdef inline bint add_term(
        self, Node* parent, int group, Value value, int forms, bint inverse
    ) noexcept nogil:
        cdef Node* term = &self.nodes[self.used]
        if not self.padded and repeats_a_value(parent, value):
            return False
        term.group, term.value, term.forms = group, value, forms
        term.parent, term.inverse = parent, inverse
        term.kind = LEAF if self.groups[group].size == 1 else OPEN
        self.used += 1
        return True

    cdef void expand(self) noexcept nogil:
        """Take the largest open term, which is the likeliest to fail, in every way."""
        cdef Node* node = NULL
        cdef Node* term
        cdef Split split
        cdef int index, family
        for index in range(1, self.used):
            term = &self.nodes[index]
            if term.kind == OPEN and (not node or term.group > node.group):
                node = term
        if not node:
            self.record()
            return
        family = 1 - node.parent.kind
        for split in self.groups[node.group].splits:
            self.cut(node, family, split)
        node.kind = OPEN

    cdef void cut(self, Node* node, int family, Split split) noexcept nogil:
        """Make the node a sum or product whose first parting is this split."""
        cdef Run entire, small, large
        cdef Entry* entry = self.groups[split.small].table.data()
        cdef Entry* end = table_end(&self.groups[split.small])
        cdef Group* other = &self.groups[split.large]
        cdef bint skips = not self.fractions and not other.table.empty()
        node.kind, node.terms = family, &self.nodes[self.used]
        if node.forms & joined_form(family):
            entire.value, entire.inverse = node.value, False
            entire.then = NULL
            self.peel(node, &entire, split, NULL)
        if not node.forms & inverse_form(family):
            return
        small.group, large.group = split.small, split.large
        small.then = NULL
        large.then = &small
        while not self.stop.flag.load():
            if skips:
                entry = next_side(entry, end, family, node.value.num, other)
            elif self.outlines:
                entry = next_fraction_side(
                    entry, end, family, roughly(node.value), &self.outlines[split.large]
                )
            if entry == end:
                break
            if entry.forms & run_forms(family):
                small.value, small.forms = entry.value, entry.forms
                small.inverse, large.inverse = True, False
                self.ask(node, &large, join(family, node.value, entry.value, self.fractions), NULL)
                if split.small != split.large:
                    small.inverse, large.inverse = False, True
                    self.ask(node, &large, unjoin(family, entry.value, node.value, self.fractions),
                             NULL)
            entry += 1

    cdef inline void ask(self, Node* node, Run* run, Value value, Node* previous) noexcept nogil:
        run.forms = forms_of(&self.groups[run.group], value)
        if run.forms & run_forms(node.kind):
            run.value = value
            self.unroll(node, run, previous)

    cdef void unroll(self, Node* node, Run* run, Node* previous) noexcept nogil:
        """Take a run as one term or as several, none of which comes before the previous one."""
        cdef Split split
        if (run.forms & term_forms(node.kind)
                and (not previous or compare(run.group, run.value, previous) >= 0)
                and self.add_term(node, run.group, run.value, run.forms, run.inverse)):
            if run.then:
                self.unroll(node, run.then, NULL)
            else:
                node.count, node.ordered = <int>(&self.nodes[self.used] - node.terms), False
                if self.padded or not has_spare_term(node):
                    self.expand()
            self.used -= 1
        if run.forms & joined_form(node.kind):
            for split in self.groups[run.group].splits:
                if not previous or split.small >= previous.group:
                    self.peel(node, run, split, previous)

    cdef void peel(self, Node* node, Run* run, Split split, Node* previous) noexcept nogil:
        """Take the split's small side as the run's next term, and its large side as the rest."""
        cdef Entry* entry = self.groups[split.small].table.data()
        cdef Entry* end = table_end(&self.groups[split.small])
        cdef Group* other = &self.groups[split.large]
        cdef bint skips = not self.fractions and not other.table.empty()
        cdef Run rest
        rest.group, rest.inverse, rest.then = split.large, run.inverse, run.then
        while not self.stop.flag.load():
            if skips:
                entry = next_term(entry, end, node.kind, run.value.num, other)
            elif self.outlines:
                entry = next_fraction_term(
                    entry, end, node.kind, roughly(run.value), &self.outlines[split.large]
                )
            if entry == end:
                break
            if entry.forms & term_forms(node.kind):
                rest.value = unjoin(node.kind, run.value, entry.value, self.fractions)
                rest.forms = forms_of(&self.groups[rest.group], rest.value)
                if (rest.forms & run_forms(node.kind)
                        and (not previous or compare(split.small, entry.value, previous) >= 0)
                        and self.add_term(node, split.small, entry.value, entry.forms,
                                          run.inverse)):
                    self.unroll(node, &rest, &self.nodes[self.used - 1])
                    self.used -= 1
            entry += 1

    cdef bint twins_in_order(self) noexcept nogil:
        """Terms with the same tiles and value differ only inside: keep one of their orders."""
        cdef Node* term
        cdef int index
        for index in range(2, self.used):
            term = &self.nodes[index]
            if (term.kind != LEAF and term.parent == (term - 1).parent
                    and term.inverse == (term - 1).inverse and compare_trees(term - 1, term) > 0):
                return False
        return True

    cdef void record(self) noexcept nogil:
        cdef Node* root = &self.nodes[0]
        cdef Row* row = &self.rows[self.waiting]
        cdef Value largest = root.value
        cdef double size
        cdef uint64_t key
        if not self.twins_in_order():
            return
        memset(row, 0, sizeof(Row))
        self.write(root, row, 0, &largest)
        key = largest.num
        if self.fractions:  # the bits of positive doubles sort as the numbers do
            size = roughly(largest)
            memcpy(&key, &size, sizeof(key))
        row.largest, row.value = key, <uint32_t>root.value.num
        row.positions, row.tiles = self.groups[root.group].positions, self.groups[root.group].size
        self.waiting += 1
        self.listed += 1
        if self.waiting == self.batch:
            self.flush()

    cdef int write(self, Node* node, Row* row, int length, Value* largest) noexcept nogil:
        """Append a node's tokens in postfix order, and give the new length."""
        cdef int place, sign, position = 0
        cdef Node* term
        if node.kind == LEAF:
            while not self.groups[node.group].positions >> position & 1:
                position += 1
            row.tokens[length] = position
            return length + 1
        if not node.ordered:
            put_in_order(node, self.fractions)
        largest[0] = larger(largest[0], node.peak)
        for place in range(node.count):
            term = &node.terms[node.order[place]]
            length = self.write(term, row, length, largest)
            if place:
                sign = 2 * node.kind + term.inverse
                row.operators |= 1 << sign
                row.tokens[length] = FIRST_OPERATOR + sign
                length += 1
        return length

    cdef void flush(self) noexcept nogil:
        """Batches start small, so that the first solution leaves at once."""
        if not self.waiting:
            return
        with gil:
            try:
                self.send((<char*>self.rows)[: self.waiting * sizeof(Row)])
            except BaseException as error:
                self.error = error
        self.waiting, self.batch = 0, min(4 * self.batch, <int>BATCH)
