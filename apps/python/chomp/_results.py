"""What the functions return. pandas.DataFrame takes a list of any of these as it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from . import _chomp
from ._calls import Pair, Rows
from ._chomp import Error


def _svg_or_none(draw: Callable[[], str]) -> str | None:
    """A notebook falls back on text if there is no figure."""
    try:
        return draw()
    except Error:
        return None


@dataclass(frozen=True)
class Summary:
    """A solved box or shape. Neither count includes the empty board."""

    rows: int
    cols: int
    positions: int
    p_positions: int
    digest: str
    shape: tuple[int, ...] | None = None
    """If it was given as rows. Then `rows` and `cols` are those of the box around it."""


@dataclass(frozen=True)
class Answer:
    position: tuple[int, ...]
    outcome: str
    """"P" if the player to move loses, "N" if that player wins, or "unknown"."""
    winning_moves: list[Pair] | None
    """All of them, sorted. None if the outcome is unknown."""
    source: str
    """"store", "theorem", "record", "computed", "shortened", "periods", "arms" or "none"."""
    remedy: str | None
    """If the outcome is unknown, the cheapest way to answer it."""
    known_outcome: str | None = None
    """If the outcome is unknown, "N" where that is proved without the winning moves."""
    reason: str | None = None
    """That proof."""
    known_winning_moves: list[Pair] | None = None
    """The winning moves that are known with it. There may be more."""
    proved: bool | None = None
    """If the source is "record", whether its board is proved from the rules."""

    def _repr_svg_(self) -> str | None:
        if self.winning_moves is None:
            return None
        moves = self.winning_moves
        return _svg_or_none(lambda: _chomp.position_svg(self.position, moves))


class Sheet(NamedTuple):
    """The positions (r + y + z, r + y, r) with one third row r."""

    third_row: int
    won: list[list[int]]
    """By y: each z that has a P child with a shorter third row."""
    p_positions: list[int]
    """By y: the z of the P-position. They may end early."""

    def svg(self) -> str:
        return _chomp.sheet_svg(*self)

    def _repr_svg_(self) -> str:
        return self.svg()


class Board(NamedTuple):
    rows: int
    cols: int
    winning_moves: list[Pair]


class SearchedBoard(NamedTuple):
    rows: int
    cols: int
    winning_moves: list[Pair]
    p_positions: int
    digest: str


class Reach(NamedTuple):
    """How far a search is complete, and what keeps it from the next board."""

    rows: int
    cols: int
    limit: str


class PlannedReach(NamedTuple):
    """The same for a dry run, with its estimates."""

    rows: int
    cols: int
    limit: str
    seconds: float
    memory_bytes: float
    disk_bytes: float


class Plan(NamedTuple):
    solved: bool
    seconds: float
    memory_bytes: float
    disk_bytes: float
    device: str
    obstacle: str | None
    """Why the solve would be refused."""


class Maker(NamedTuple):
    """Each field is empty where it is not known."""

    version: str
    commit: str
    device: str
    date: str


class Hold(NamedTuple):
    shape: str
    positions: int
    solved_share: float
    p_positions: int | None
    digest: str | None
    held_by: str
    within: str | None
    made_by: list[Maker]
    proved_share: float


class StoreInfo(NamedTuple):
    format_version: int
    shards: int
    bytes: int
    holds: list[Hold]


class Dropped(NamedTuple):
    dropped: list[str]
    kept: str | None
    also_kept: list[str]
    freed_bytes: int


class Copied(NamedTuple):
    shape: str
    complete: bool
    bytes: int


class Atlas(list[Board]):
    """Boards with their winning openings. A notebook draws it."""

    def _repr_svg_(self) -> str | None:
        return _svg_or_none(self.svg)

    def svg(self, rows: int | None = None) -> str:
        """The atlas, or else the openings of the boards with those rows against their width."""
        return _chomp.atlas_svg({board[:2]: board.winning_moves for board in self}, rows)


class Search(list[SearchedBoard]):
    """The boards that a search has found, sorted. A notebook draws it."""

    reach: list[Reach]

    def _repr_svg_(self) -> str | None:
        return Atlas(Board(*board[:3]) for board in self)._repr_svg_()


class BoardCount(NamedTuple):
    rows: int
    cols: int
    p_positions: int


class BoardGrundy(NamedTuple):
    rows: int
    cols: int
    grundy: int


class BoardRemoteness(NamedTuple):
    rows: int
    cols: int
    remoteness: int


class CellCount(NamedTuple):
    cells: int
    positions: int
    p_positions: int


class MoveCount(NamedTuple):
    cells: int | None
    """None if all sizes are taken together."""
    winning_moves: int
    positions: int
    example: Rows


class PositionMoves(NamedTuple):
    winning_moves: int
    position: Rows


class Period(NamedTuple):
    lower_rows: Rows
    period: int
    """0 unless the P-positions go on for ever."""
    start: int | None
    end: int | None
    excesses: list[int]


class Turn(NamedTuple):
    position: Rows
    outcome: str
    move: Pair | None


class Reply(NamedTuple):
    move: Pair
    position: Rows
    """What the move leaves."""
    winning_moves: list[Pair]


class Verdict(NamedTuple):
    name: str
    statement: str
    source: str
    passed: bool
    differences: list[str]


class Check(NamedTuple):
    check: str
    scope: str
    checked: int
    passed: bool
    detail: str


class Finding(NamedTuple):
    finding: str
    """"wrong", "extra", "missing", "left out" or "unknown"."""
    subject: str
    move: Pair | None
    listed: str
    computed: str
    line: int
    """0 for what is left out."""


@dataclass(frozen=True)
class FileReport:
    reading: str
    """How the file was understood."""
    subjects: int
    mismatches: int
    unknown: int
    suggestion: str | None
    """The options of `chomp verify` under which the file would be right."""
    findings: list[Finding]
    claims: int
    """How many outcomes, moves and values were compared."""
    unchecked_columns: list[str]
    skipped_titles: int

    @property
    def passed(self) -> bool:
        return self.subjects > 0 and self.mismatches == 0 and self.unknown == 0
