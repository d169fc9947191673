"""Reads the rows of a table as sheets. Each row and column is read, named as left out, or named as faulty."""

import re
from functools import cache

from slagbord.campaign.exchange.formats.columns import LONG_TEXTS, NO_GEAR, nested
from slagbord.campaign.exchange.formats.grid import Copied, Faulty, Row, common_key
from slagbord.campaign.exchange.sheets.headings import GEAR, Vocabulary, kind_named_by, listed_under
from slagbord.campaign.exchange.sheets.reading import LISTED_UNDER, MAX_FAULTS, Reading, SeenColumn, SeenRow
from slagbord.campaign.exchange.sheets.tables import Table, own_cells
from slagbord.campaign.exchange.text_files import naming_source
from slagbord.core.rules.tables import folded
from slagbord.core.state.spelling import KIND_TERMS, NOTHING, by_word, is_nothing
from slagbord.errors import InputError, quoted
from slagbord.messages import Argument, Message, msg

_MOST_STEPS = 6
_KINDS = by_word(KIND_TERMS)
_SUMS = re.compile(
    r"((grand |sub|del)?(total[ts]?|(total)?sum(ma)?)|medel(värde|tal)?|(genom|gjennom|gj\.? ?)?snitt|average"
    r"|mean|median|antal|antall|count|i alt|til ?sammen|tillsammans|sammanlagt|(hel[ae] )?grupp(en|a))"
    r"([ :(].*)?",
    re.IGNORECASE,
)
_HEADINGS = re.compile(r"characters|karaktärer|karakterer|.*:", re.IGNORECASE)
_PRICES = re.compile(r"(pris|price|kostnad|cost)\b", re.IGNORECASE)
_A_HEADING = msg("It looks like a heading. If it is a character, give it a kind.")
_LETTER = re.compile(r"[^\W\d]")


class TableReader:
    def __init__(self, table: Table, words: Vocabulary, reading: Reading) -> None:
        self._table, self._words, self._reading = table, words, reading
        self._examples: dict[int, str] = {}
        """A value from each column that has any."""
        for row in table.lines.values():
            for column, cell in enumerate(own_cells(row)):
                if cell:
                    self._examples.setdefault(column, cell)
        self._kind: str | None = None
        """The kind of everyone in the table, if the heading of their names tells it."""
        self._gear_heading = ""
        """The heading of the names of gear, if it is a word such as “Weapons”."""
        self._headings = self._chosen_headings()
        priced = GEAR if any(map(_PRICES.match, table.headings)) else None
        self._listed = next(filter(None, map(listed_under, table.captions())), priced)
        """What its caption or prices say that it lists. A heading among its rows can say otherwise."""
        self._paths = {
            column: words.steps(heading)
            for column, heading in self._headings.items()
            if words.knows(heading) and not heading.startswith("#")
        }
        self._first_words = {column: folded(path[0]) for column, path in self._paths.items()}
        self._column = cache(self._column_of)
        self._of_gear = self._column("owner") is not None or self._column("list") is not None
        owner = self._column("owner")
        self._owners = {folded(_cell(row, owner)) for row in table.lines.values()} - {""}
        self._unused: set[int] = set()
        self._show_columns()

    @property
    def has_names(self) -> bool:
        return self._column("name") is not None

    @property
    def has_only_other_things(self) -> bool:
        """Whether it has values beside the names, and none that a sheet has."""
        return len(self._paths) == 1 and len(self._examples) > 1

    def leave_out(self) -> None:
        told = msg(
            "{source} is left out: it has no table of names and values.",
            source=self._table.place(self._table.header) if self.has_names else self._table.grid.source,
        )
        self._reading.left_out.append(told)

    def read(self) -> None:
        table, reading = self._table, self._reading
        if table.titles:
            told = msg(
                "{source}: the rows above the header are left out: {rows}.",
                source=table.grid.source,
                rows=table.titles,
            )
            reading.left_out.append(told)
        with reading.gathering():
            with naming_source(table.place(table.header)):
                self._check_header()
            misspelt = self._misspelt_columns()
            self._read_rows()
            if unused := sorted((self._examples.keys() - self._paths.keys() - misspelt) | self._unused):
                names = tuple(
                    quoted(each) if isinstance(each, str) else each
                    for each in map(table.heading, unused[:MAX_FAULTS])
                )
                told = msg(
                    "{source}: these are left out: {columns}.",
                    source=table.grid.source,
                    columns=names + ("…",) * (len(unused) > MAX_FAULTS),
                )
                reading.left_out.append(told)

    def _chosen_headings(self) -> dict[int, str]:
        headings, chosen = dict(enumerate(self._table.headings)), self._reading.choices.columns
        said = {each: chosen[key] for each in self._examples if (key := self._key(each)) in chosen}
        keys = set(map(common_key, (headings | said).values()))
        if "name" not in keys and "owner" in keys:
            lists = [each for each in headings.keys() - said if self._words.is_gear_list(headings[each])]
            rows = self._table.lines.values()
            if len(lists) == 1 and not any(re.search("[,;\n]", _cell(row, lists[0])) for row in rows):
                self._gear_heading, headings[lists[0]] = headings[lists[0]], "name"
        elif "name" not in keys and len(headings) > 1:
            named = (each for each in headings if each not in said and kind_named_by(headings[each]))
            if (column := next(named, None)) is not None and any(map(self._words.knows, headings.values())):
                self._kind, headings[column] = kind_named_by(headings[column]), "name"
        return headings | said

    def _key(self, index: int) -> str:
        return f"{self._table.key}.{index}"

    def _column_of(self, key: str) -> int | None:
        paths = self._paths.items()
        return next((column for column, path in paths if len(path) == 1 and common_key(path[0]) == key), None)

    def _show_columns(self) -> None:
        """Offer the columns for someone to say what they mean. Dotted ones speak for themselves."""
        table, words = self._table, self._words
        known = words.gear | words.sheet if self._of_gear else words.sheet
        for column, example in sorted(self._examples.items()):
            if len(path := self._paths.get(column, ("",))) == 1:
                meaning = known.get(folded(path[0]), "")
                seen = SeenColumn(
                    self._key(column), table.grid.source, table.heading(column), quoted(example), meaning
                )
                self._reading.columns.append(seen)

    def _check_header(self) -> None:
        first: dict[tuple[str, ...], int] = {}
        for column, path in self._paths.items():
            heading = quoted(self._headings[column])
            if len(path) > _MOST_STEPS or any(step.isdecimal() and len(step) > 4 for step in path):
                raise InputError(msg("No sheet has a column “{column}”. Rename it.", column=heading))
            if first.setdefault(path, column) != column:
                raise InputError(msg("Two columns are called “{column}”. Remove one.", column=heading))
        used = {word for column, word in self._first_words.items() if column in self._examples}
        of_items = used - self._words.sheet.keys()
        if of_items and not self._of_gear and not any(map(self._is_of_characters, used)):
            refusal = msg(
                "This looks like gear, as it has {columns}. Add a column called owner, or one called kind.",
                columns=tuple(sorted(of_items)),
            )
            if not any(self._has_kind(row) for row in self._table.lines.values()):
                raise InputError(refusal)

    def _is_of_characters(self, word: str) -> bool:
        return word in self._words.sheet and word not in self._words.gear and common_key(word) is None

    def _has_kind(self, row: Row) -> bool:
        return self._kind is not None or folded(_cell(row, self._column("kind"))) in _KINDS

    def _misspelt_columns(self) -> set[int]:
        found = set()
        for column in sorted(self._examples.keys() - self._paths.keys()):
            heading = self._headings.get(column, "#")
            if heading.startswith("#") or self._reading.has_too_many_faults:
                continue
            if match := self._words.near_miss(quoted(heading), self._of_gear):
                refusal = msg(
                    "{source}: “{heading}” is unknown. Did you mean “{match}”? "
                    "To leave the column out, begin its heading with #.",
                    source=self._table.place(self._table.header),
                    heading=quoted(heading),
                    match=match,
                )
                self._reading.faults.append(InputError(refusal))
                found.add(column)
        return found

    def _read_rows(self) -> None:
        table, reading = self._table, self._reading
        filled = [len(self._filled(row)) for row in table.lines.values()]
        # Among rows that are mostly filled in, a name alone is a heading. In a list of names it is not.
        mostly_filled = sum(count > 2 for count in filled) >= max(1, filled.count(1))
        uneven = len(set(map(len, table.lines.values()))) > 1
        name, listed = self._column("name"), self._listed
        for number, row in table.lines.items():
            place, first = table.place(number), next(filter(None, own_cells(row)), "")
            doubt = self._doubt(row, mostly_filled, listed)
            taken = reading.choices.rows.get(self._key(number), doubt is None)
            reading.rows.append(SeenRow(self._key(number), place, quoted(_cell(row, name) or first), taken))
            if not taken:
                if doubt == _A_HEADING:
                    listed = listed_under(first) or self._listed
                told = msg("{source} (“{text}”) is left out.", source=place, text=reading.rows[-1].text)
                reading.left_out.append(told if doubt is None else msg("{told} {why}", told=told, why=doubt))
                continue
            with reading.gathering():
                if table.grid.delimited and not table.rows_of_headings:
                    self._refuse_shifted(place, row, uneven)
                self._read_row(place, row, doubt is None, self._kind or (None if listed == GEAR else listed))

    def _filled(self, row: Row) -> dict[int, str]:
        """Give the row's cells that are read and are not blank."""
        return {column: cell for column, cell in enumerate(row) if cell and column in self._paths}

    def _doubt(self, row: Row, mostly_filled: bool, listed: str | None) -> Message | None:
        """Why a row seems to hold no sheet."""
        own = own_cells(row)
        if not (cells := [cell for cell in own if cell]) or all(map(is_nothing, cells)):
            return msg("It has no values.")
        across = len(cells) == 1 and isinstance(_cell(row, own.index(cells[0]) + 1), Copied)
        across = across and _cell(row, own.index(cells[0]) + 1) == cells[0]
        if self._has_kind(row) and self._kind is None and not across:
            return None
        if _SUMS.fullmatch(cells[0]) and not any(_LETTER.search(cell) for cell in cells[1:]) and cells[1:]:
            return msg("It looks like a row of sums. If it is a character, give it a kind.")
        alone = sum(map(bool, row)) == 1 and _LETTER.search(cells[0]) and not self._of_gear
        if across or (alone and self._is_heading(cells[0])):
            return _A_HEADING
        if alone and mostly_filled:
            nameless = own.index(cells[0]) > (self._column("name") or 0)
            return msg("It has no name.") if nameless else _A_HEADING
        if not (used := [self._first_words[column] for column in self._filled(row)]):
            return msg("It has no values.")
        is_item = listed == GEAR or folded(_cell(row, self._column("name"))) in self._words.names_of_gear
        if is_item and not (self._of_gear or self._kind or any(map(self._is_of_characters, used))):
            return msg("It looks like gear. Give it an owner, or if it is a character, a kind.")
        return None

    def _is_heading(self, text: str) -> bool:
        named = _HEADINGS.fullmatch(text) or listed_under(text)
        return bool(named) or folded(text) in _KINDS or common_key(text) in LONG_TEXTS

    def _refuse_shifted(self, place: Message, row: Row, uneven: bool) -> None:
        """An unquoted 1,5 shifts the rest of its row, which goes unseen if the last cell is blank."""
        width = len(self._table.headings)
        if any(row[width:]) or (uneven and len(row) > width):
            refusal = msg(
                "{source} has more cells than the header. Put quotes round a cell that has commas.",
                source=place,
            )
            raise InputError(refusal)

    def _read_row(self, place: Message, row: Row, spread: bool, kind: str | None) -> None:
        row = row if spread else own_cells(row)
        cells = self._filled(row)
        words = {column: self._first_words[column] for column in cells}
        is_gear = self._of_gear and not is_nothing(_cell(row, self._column("owner")) or "-")
        if self._of_gear and not is_gear:
            owns = folded(_cell(row, self._column("name"))) in self._owners
            if not (owns or self._has_kind(row) or any(map(self._is_of_characters, words.values()))):
                raise InputError(
                    msg("{source} has no owner. Fill it in, or leave the row out.", source=place)
                )
            cells = {column: cell for column, cell in cells.items() if column != self._column("owner")}
        known = self._words.gear if is_gear else self._words.sheet
        self._unused |= {column for column in cells if words[column] not in known}
        values = {}
        for column, cell in cells.items():
            if (
                isinstance(cell, Faulty)
                and words[column] in known
                and not _is_dated_note(words[column], cell)
            ):
                self._fault(place, cell.fault)
                if column == self._column("name"):
                    return
            elif words[column] in known:
                none = folded(cell) in NO_GEAR and self._words.is_gear_list(self._headings[column])
                values[self._paths[column]] = NOTHING if none else "".join(cell)  # Plain, whatever marked it.
        if kind and not is_gear and not _cell(row, self._column("kind")):
            values["kind",] = kind
        if is_gear and self._gear_heading:
            values[LISTED_UNDER,] = self._words.word(self._gear_heading)
        with naming_source(place):
            sheet = nested(values)
        self._reading.add(place, sheet)

    def _fault(self, source: Argument, fault: Message) -> None:
        self._reading.faults.append(InputError(msg("{source}: {message}", source=source, message=fault)))


def _cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _is_dated_note(word: str, cell: Faulty) -> bool:
    return cell.is_date and common_key(word) in LONG_TEXTS
