"""*Our class*: the tallies that groups of pupils dealt by hand, typed into a grid or pasted.

Pasted columns are taken without asking only when they are plain. Otherwise `suggested_roles` is
only where the preview starts.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby, takewhile, zip_longest
from typing import Annotated

from msgspec import Meta

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.numerals import parse_number, read_integer
from puzzlelab.common.text import one_line, tidy
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.setgame.simulation.counts import pooled
from puzzlelab.setgame.simulation.replay import OPENING_SIZE
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.variants import USUAL, Variant
from puzzlelab.storage.tables import Row, Sheet, text_sheet
from puzzlelab.storage.values import Count, require

MOST_GROUPS = 100
_MOST_DEALS = 10**6
_Deals = Annotated[int, Meta(ge=0, le=_MOST_DEALS)]
_SUM_WORDS = {
    *("total", "totals", "subtotal", "sum", "overall", "all", "altogether", "combined", "pooled"),
    *("whole", "everyone", "everybody", "average", "mean", "median", "percent", "expected"),
    *("totaux", "somme", "tous", "toute", "ensemble", "moyenne"),
}
_BESIDE_A_SUM = {
    *("class", "groups", "teams", "grand", "sub", "our", "the", "of", "for", "in"),
    *("classe", "groupes", "général", "sous", "de", "des", "la", "les"),
}


@dataclass(frozen=True)
class ClassGroup:
    """A count is None until it has been typed."""

    name: str = ""
    sets: _Deals | None = None
    no_sets: _Deals | None = None

    def __post_init__(self) -> None:
        require(all(one_line(each) for each in self.name.replace(" ", "")), "a name on one line")

    @property
    def tally(self) -> Tally:
        return Tally(0, self.sets or 0, self.no_sets or 0)


Groups = tuple[ClassGroup, ...]


@dataclass(frozen=True)
class OurClass:
    groups: Annotated[Groups, Meta(max_length=5000)]
    """An upgraded document may have more than can be entered, for it keeps every line of text."""
    size: Count = OPENING_SIZE
    """The size of the layouts that they dealt."""
    variant: Variant = USUAL

    def dealt(self, size: int, variant: Variant) -> bool:
        """Whether the class dealt such layouts. A game's table size makes no difference."""
        ours = (self.size, self.variant.features, self.variant.rule)
        return ours == (size, variant.features, variant.rule)

    @property
    def counted(self) -> Groups:
        """The groups that have both their counts, and some deals."""
        return tuple(
            group
            for group in self.groups
            if None not in (group.sets, group.no_sets) and group.tally.layouts
        )

    def summary(self, *, plotted: bool) -> str:
        """The sentence under the grid."""
        if not self.groups:
            return tr("Type or paste a row for each group: deals with a set, and deals with none.")
        if self.counted and not plotted:
            return tr("These answer another question, and are not plotted now.")
        said = [groups_summary(self.counted)] if self.counted else []
        if waiting := len(self.groups) - len(self.counted):
            said.append(
                ntr(
                    "{count:n} row still needs its counts.",
                    "{count:n} rows still need their counts.",
                    waiting,
                )
            )
        return " ".join(said)


def groups_summary(groups: Sequence[ClassGroup]) -> str:
    tally = pooled(group.tally for group in groups)
    return ntr(
        "{count} group: {without:n} of {deals:n} deals had no set.",
        "{count} groups: {without:n} of {deals:n} deals had no set.",
        len(groups),
        without=tally.no_sets,
        deals=tally.layouts,
    )


def parse_count(text: str) -> int | None:
    """None for an empty cell."""
    return parse_number(text, phrase("A count"), 0, _MOST_DEALS) if tidy(text) else None


def names_a_sum(name: str) -> bool:
    """Such as `Total`, `Whole class` or `Sum (5 groups)`, but not a team called `All Stars`."""
    words = set(re.findall(r"[^\W\d]+", name.partition("(")[0].lower()))
    is_the_class = name.lower().strip(" :") in ("class", "classe")
    return is_the_class or (bool(words & _SUM_WORDS) and words <= _SUM_WORDS | _BESIDE_A_SUM)


def with_cells(groups: Groups, cells: Mapping[tuple[int, int], str]) -> Groups:
    """With text put in some cells, each given by its row and column. An emptied row goes."""
    rows = dict(enumerate(groups))
    for (line, column), text in sorted(cells.items()):
        group = rows.get(line, ClassGroup())
        if column == 0:
            rows[line] = replace(group, name=_typed_name(text, line))
        elif column == 1:
            rows[line] = replace(group, sets=parse_count(text))
        else:
            rows[line] = replace(group, no_sets=parse_count(text))
    return _within_limit(tuple(group for group in rows.values() if group != ClassGroup()), groups)


def with_rows(groups: Groups, line: int, pasted: Groups) -> Groups:
    """With some rows put over those from a line down. Counts with no name keep the one there."""
    end = line + len(pasted)
    named = (
        replace(new, name=new.name or old.name)
        for new, old in zip_longest(pasted, groups[line:end], fillvalue=ClassGroup())
    )
    return _within_limit((*groups[:line], *named, *groups[end:]), groups)


def _typed_name(text: str, line: int) -> str:
    if names_a_sum(name := one_line(text)) and line:
        raise InputError(
            phrase("{name} would count twice: the groups are added up for you.", name=quoted(name))
        )
    return name


def _within_limit(groups: Groups, before: Groups) -> Groups:
    if len(groups) > len(before):
        check_range(phrase("The number of groups"), len(groups), 0, MOST_GROUPS)
    return groups


class ClassColumn(Enum):
    """What a pasted column holds."""

    NAME = "name"
    SETS = "sets"
    NO_SETS = "no_sets"
    DEALS = "deals"


Roles = Mapping[int, ClassColumn]

_DEAL = r"(?:deals?|hands|layouts|trials|tries|attempts|donnes?|tirages|essais)"
_OF_DEALS = rf"(?:(?:number of |nombre de )?{_DEAL} (?=with|ha[ds]|avec|sans))?"
_HEADINGS = {
    ClassColumn.NO_SETS: rf"{_OF_DEALS}(?:(?:(?:with|had) )?(?:no[ _-]?sets?|none)"
    r"|(?:without|sans|aucun|pas de)(?: (?:an?|any|aucun))?(?: sets?)?)(?: found)?",
    ClassColumn.SETS: rf"{_OF_DEALS}(?:(?:with|had|has|avec)"
    r"(?: (?:a|un|au moins un))?(?: sets?)?|sets?)",
    ClassColumn.DEALS: rf"(?:total |number of |nombre de )?{_DEAL}(?: dealt)?|dealt|total",
    ClassColumn.NAME: r"(?:group|team)(?: name)?|names?|pupils?|students?|pair|table"
    r"|groupe|nom|[ée]quipe|[ée]l[èe]ves?|bin[ôo]me",
}
_HEADING = re.compile(
    "|".join(rf"\b(?P<{role.value}>{words})\b" for role, words in _HEADINGS.items()), re.IGNORECASE
)
_ANSWERS = {
    "yes": ClassColumn.SETS,
    "oui": ClassColumn.SETS,
    "no": ClassColumn.NO_SETS,
    "non": ClassColumn.NO_SETS,
}
_WORD = re.compile(r"(?<!\d)\d++/\d++/\d++|(?<![^ ])\d{1,3},\d{3}(?![^ ])|[^ \n,;:|/=()]+")


# Cells


def pasted_sheet(text: str) -> Sheet:
    """Where no separator sets the counts apart, each number and each run of words is a cell."""
    tidy(text)  # refuses more than a class could write
    sheet = text_sheet(text)
    rows = [row._replace(cells=list(map(tidy, row.cells))) for row in sheet.rows()]
    in_words = [row._replace(cells=_words(tidy(row.line))) for row in rows]
    has_tabs = any("\t" in row.line for row in rows)
    if _most_numbers(rows) < min(2, _most_numbers(in_words)) and not has_tabs:
        rows = in_words
    return _sheet(sheet, [row for row in rows if any(map(str.isalnum, row.line))])


def turned(sheet: Sheet) -> Sheet:
    """With its rows as columns, for a table that has a column for each group."""
    rows = (row.cells for row in sheet.rows() if len(row.cells) > 1)
    columns = enumerate(zip_longest(*rows, fillvalue=""), 1)
    return _sheet(sheet, [Row(number, list(cells), " ".join(cells)) for number, cells in columns])


def is_one_column(sheet: Sheet) -> bool:
    """Names alone, such as `Group 3`, or counts alone."""
    return all("\t" not in row.line and len(_numbers(row)) < 2 for row in sheet.rows())


def _sheet(like: Sheet, rows: Sequence[Row]) -> Sheet:
    return replace(like, rows=lambda: iter(rows))


def _words(line: str) -> list[str]:
    words = [word for word in _WORD.findall(line) if word not in "-–—"]
    if not any(map(_is_number, words)) and not _HEADING.sub("", " ".join(words)).strip():
        return [heading[0] for heading in _HEADING.finditer(line)]
    cells: list[str] = []
    for are_numbers, run in groupby(words, _is_number):
        together = list(run)
        cells += together if are_numbers else [" ".join(together)]
    if sum(map(_is_number, cells)) > 2 and _role_of(cells[0]) == ClassColumn.NAME:
        cells[:2] = [" ".join(cells[:2])]  # Group 3
    return cells


def _is_number(cell: str) -> bool:
    return read_integer(cell) is not None


def _numbers(row: Row) -> dict[int, int]:
    """A row's numbers, by column."""
    read = enumerate(map(read_integer, row.cells))
    return {place: number for place, number in read if number is not None}


def _most_numbers(rows: Sequence[Row]) -> int:
    return max((len(_numbers(row)) for row in rows), default=0)


def _cell(row: Row, place: int) -> str:
    """A dash is as good as empty."""
    cell = "".join(row.cells[place : place + 1])
    return "" if cell in ("-", "–", "—") else cell


# Reading by given roles


@dataclass(frozen=True)
class PastedClass:
    groups: tuple[ClassGroup, ...]
    sums: tuple[ClassGroup, ...]
    """Rows that, by their names or their counts, seem to sum up others."""
    unread: tuple[Row, ...]
    """Rows whose counts make no sense, other than the titles and headings at the top."""


def read_class(sheet: Sheet, roles: Roles, *, find_sums: bool = True) -> PastedClass:
    """Read each row as a group. An empty count beside a filled one is 0."""
    counts = [role for role in roles.values() if role != ClassColumn.NAME]
    if len(counts) < 2 or len(set(counts)) < len(counts):
        raise InputError(
            phrase("Choose one column each for two of these: with a set, no set, all deals.")
        )
    groups, unread = [], []
    body = _body(sheet)
    ours = list(takewhile(lambda row: not _heads_another_table(row, roles), body))
    for row in ours:
        try:
            groups.append(_group(row, roles))
        except InputError:
            unread.append(row)
    sums = set(_sums(groups) if find_sums else ())
    return PastedClass(
        tuple(group for place, group in enumerate(groups) if place not in sums),
        tuple(groups[place] for place in sorted(sums)),
        (*unread, *body[len(ours) :]),
    )


def _top(sheet: Sheet) -> list[Row]:
    """The titles and headings."""
    return list(takewhile(lambda row: not _numbers(row), sheet.rows()))


def _body(sheet: Sheet) -> list[Row]:
    return list(sheet.rows())[len(_top(sheet)) :]


def _heads_another_table(row: Row, roles: Roles) -> bool:
    named = enumerate(map(_role_of, row.cells))
    return not _numbers(row) and any(
        role not in (None, ClassColumn.NAME, roles.get(place)) for place, role in named
    )


def _group(row: Row, roles: Roles) -> ClassGroup:
    cells = [(role, _cell(row, place)) for place, role in sorted(roles.items())]
    counts = {role: parse_count(cell) or 0 for role, cell in cells if role != ClassColumn.NAME}
    deals = counts.get(ClassColumn.DEALS, sum(counts.values()))
    sets = counts.get(ClassColumn.SETS, deals - counts.get(ClassColumn.NO_SETS, 0))
    no_sets = counts.get(ClassColumn.NO_SETS, deals - sets)
    if min(sets, no_sets) < 0 or not 0 < deals == sets + no_sets:
        raise InputError(phrase("The counts do not add up to {deals:n} deals.", deals=deals))
    name = " ".join(cell for role, cell in cells if role == ClassColumn.NAME)
    return ClassGroup(one_line(name), sets, no_sets)


def _adds_up(whole: ClassGroup, parts: Sequence[ClassGroup]) -> bool:
    sets, no_sets = (sum(p.sets or 0 for p in parts), sum(p.no_sets or 0 for p in parts))
    return (whole.sets, whole.no_sets) == (sets, no_sets)


def _sums(groups: Sequence[ClassGroup]) -> Iterator[int]:
    """The places of rows that are named as sums, or that equal a run of rows next to them."""
    for place, group in enumerate(groups):
        # Two groups may well have the same counts, so it takes two to make a sum.
        fewest = 1 if groups[0].name and not group.name else 2
        above, below = groups[:place][::-1], groups[place + 1 :]
        if names_a_sum(group.name) or any(
            _starts_with(group, side, fewest) for side in (above, below)
        ):
            yield place


def _starts_with(whole: ClassGroup, others: Sequence[ClassGroup], fewest: int) -> bool:
    """Whether the first few of the others add up to the whole."""
    deals = 0
    for count, other in enumerate(others, 1):
        deals += other.tally.layouts
        if deals >= whole.tally.layouts:
            return count >= fewest and _adds_up(whole, others[:count])
    return False


# What the columns hold


def suggested_roles(sheet: Sheet) -> Roles:
    return _by_headings(sheet) or _by_order(sheet)


def plain_class(sheet: Sheet) -> tuple[ClassGroup, ...] | None:
    """The groups, or None if the user must be asked."""
    roles = suggested_roles(sheet)
    try:
        pasted = read_class(sheet, roles)
    except InputError:
        return None
    counts = [place for place, role in roles.items() if role != ClassColumn.NAME]
    headed = set(_by_headings(sheet).values())
    mostly_sets = all(each.tally.sets > each.tally.no_sets for each in pasted.groups)
    if (
        pasted.groups
        and not pasted.unread
        and all(_cell(row, place) for row in _body(sheet) for place in counts)
        and all(names_a_sum(each.name) and _adds_up(each, pasted.groups) for each in pasted.sums)
        and (mostly_sets or headed >= {ClassColumn.SETS, ClassColumn.NO_SETS})
        and (headed or _order_is_plain(sheet, roles, pasted.groups))
    ):
        return pasted.groups
    return None


def _role_of(heading: str) -> ClassColumn | None:
    found = _HEADING.fullmatch(heading.strip(" :*"))
    return ClassColumn(found.lastgroup) if found else None


def _by_headings(sheet: Sheet) -> Roles:
    """Nothing, unless the last row above the counts names two of them and lines up with them."""
    top, body = _top(sheet), _body(sheet)
    headings = top[-1].cells if top else []
    # `No` alone may head the rows' numbers.
    answers = _ANSWERS if {"yes", "oui"} & set(map(str.lower, headings)) else {}
    named = (answers.get(heading.lower()) or _role_of(heading) for heading in headings)
    roles = {place: role for place, role in enumerate(named) if role}
    counts = [place for place, role in roles.items() if role != ClassColumn.NAME]
    if len(counts) < 2 or any(any(row.cells[len(headings) :]) for row in body):
        return {}
    if ClassColumn.NAME not in roles.values():
        return dict.fromkeys(range(min(counts)), ClassColumn.NAME) | roles
    return roles


def _by_order(sheet: Sheet) -> Roles:
    """Any names, and then the counts as the grid has them, perhaps with their total."""
    body = [_numbers(row) for row in _body(sheet)]
    # Of two shapes that are as common, the upper is likelier to be a title.
    shapes = Counter(tuple(numbers) for numbers in reversed(body) if len(numbers) > 1)
    commonest = max(shapes, key=shapes.__getitem__, default=())
    full = [numbers for numbers in body if tuple(numbers) == commonest]
    for order in (
        [ClassColumn.SETS, ClassColumn.NO_SETS, ClassColumn.DEALS],
        [ClassColumn.DEALS, ClassColumn.SETS, ClassColumn.NO_SETS],
    ):
        if len(commonest) >= 3:
            places = dict(zip(order, commonest[-3:], strict=True))
            sets, no_sets, deals = (
                places[role] for role in (ClassColumn.SETS, ClassColumn.NO_SETS, ClassColumn.DEALS)
            )
            if all(row[sets] + row[no_sets] == row[deals] for row in full):
                return _after_names(commonest[-3:], order)
    numbered = len(commonest) > 2 and all(
        row[commonest[0]] < row[commonest[1]]
        or (0 in row and row[commonest[1]] > row[commonest[2]])
        for row in full
    )
    return _after_names(commonest[numbered:][:2], [ClassColumn.SETS, ClassColumn.NO_SETS])


def _after_names(places: Sequence[int], order: Sequence[ClassColumn]) -> Roles:
    names = dict.fromkeys(range(min(places, default=0)), ClassColumn.NAME)
    return names | dict(zip(places, order, strict=False))


def _order_is_plain(sheet: Sheet, roles: Roles, groups: Sequence[ClassGroup]) -> bool:
    """Nothing is unexplained, and no other meaning of the counts is as likely."""
    body = _body(sheet)
    names = [place for place, role in roles.items() if role == ClassColumn.NAME]
    tallies = [group.tally for group in groups]
    deals = [each.layouts for each in tallies]
    unexplained = any(
        cell and place not in roles for row in body for place, cell in enumerate(row.cells)
    )
    numbers_in_names = [n for row in body for place, n in _numbers(row).items() if place in names]
    counted_off = len(groups) > 1 and numbers_in_names == list(range(1, len(groups) + 1))
    # All groups dealing the same number of times is likelier than all finding as many sets.
    first_may_be_deals = len({each.sets for each in tallies}) == 1 < len(set(tallies))
    return not (
        unexplained
        or any(map(_may_be_headings, _top(sheet)))
        or any(_speaks_of_counts(group.name) for group in groups)
        or (numbers_in_names and not counted_off)
        or (first_may_be_deals and ClassColumn.DEALS not in roles.values())
        or 2 * min(deals) < max(deals)  # the least may be a title, such as `Room 12 3`
    )


def _may_be_headings(row: Row) -> bool:
    """Whether a row above the counts may be headings. A title may well say 'Set'."""
    roles = {heading.lastgroup for heading in _HEADING.finditer(row.line)}
    return sum(map(bool, row.cells)) > 1 or bool(roles - {ClassColumn.SETS.value})


def _speaks_of_counts(name: str) -> bool:
    return any(heading.lastgroup != ClassColumn.NAME.value for heading in _HEADING.finditer(name))


def paste_summary(pasted: PastedClass) -> list[str]:
    """What a preview says: the totals, any rows left out, and then each group."""
    if not pasted.groups:
        raise InputError(phrase("No group has its counts in these columns."))
    lines = [groups_summary(pasted.groups)]
    left_out = [quoted(" ".join(filter(None, row.cells))) for row in pasted.unread]
    left_out += (quoted(f"{each.name} {each.sets} {each.no_sets}".strip()) for each in pasted.sums)
    if left_out:
        lines.append(
            ntr(
                "{count:n} row is left out: {rows:;}",
                "{count:n} rows are left out: {rows:;}",
                len(left_out),
                rows=left_out[:3] + ["…"] * (len(left_out) > 3),
            )
        )
    for number, group in enumerate(pasted.groups, 1):
        name = group.name or tr("Group {number}", number=number)
        counts = {"sets": group.sets, "no_sets": group.no_sets}
        lines.append(tr("{name}: {sets:n} with a set, {no_sets:n} with none", name=name, **counts))
    return lines
