"""An exhaustive solver of the game Chomp.

A board is "8x10" or (8, 10). A position is its row lengths, longest first, as numbers or as any
text that the chomp program takes. A move is (row, col), with the poison at (1, 1).

Wherever a board is taken, a shape may stand, written like a position. Two numbers always mean a
board there, so give a shape of two rows as text: "10,8".

Every call releases the GIL and stops on Ctrl-C. `db` is the store, by default $CHOMP_DB or else
./chomp.db. `memory` bounds what a call may use, in bytes or as text like "4G". `device` is
what a board is solved on: "auto", "cpu", "gpu" or "gpu:N". `device_memory` bounds the GPU's share.
`progress` is called now and then with an activity, like "solving", and the share that is done.
Remarks go to the logger "chomp".
"""

from . import _chomp
from ._boards import (atlas, count, p_positions, p_positions_array, plan, plan_search, record,
                      search, solve, table)
from ._calls import Memory, Pair, Shape, Store, Threads, rows_of
from ._chomp import Error, InputError, LimitError, StoreError
from ._games import cuboid, divisors, doble_round, takeaway
from ._positions import (fill_row, grundy, grundy_boards, grundy_table, grundy_values, line, query,
                         query_all, remoteness, remoteness_boards, remoteness_values, strategy,
                         turn_at)
from ._proof import check, check_position, check_transposed, verify, verify_file
from ._results import (Answer, Atlas, Board, BoardCount, BoardGrundy, BoardRemoteness, CellCount,
                       Check, Copied, Dropped, FileReport, Finding, Hold, Maker, MoveCount, Period,
                       Plan, PlannedReach, PositionMoves, Reach, Reply, Search, SearchedBoard,
                       Sheet, StoreInfo, Summary, Turn, Verdict)
from ._store import copy, drop, info
from ._tables import (count_by_cells, periods, periods_within, stats, three_row_openings,
                      three_row_sequence, three_row_sheet, three_rows, with_moves)

__all__ = ["Answer", "Atlas", "Board", "BoardCount", "BoardGrundy", "BoardRemoteness", "CellCount",
           "Check", "Copied", "Dropped", "Error", "FileReport", "Finding", "Hold", "InputError",
           "LimitError", "Maker", "Memory", "MoveCount", "Pair", "Period", "Plan", "PlannedReach",
           "PositionMoves", "Reach", "Reply", "Search", "SearchedBoard", "Shape", "Sheet", "Store",
           "StoreError", "StoreInfo", "Summary", "Threads", "Turn", "Verdict", "atlas", "check",
           "check_position", "check_transposed", "copy", "count", "count_by_cells", "cuboid",
           "divisors", "doble_round", "drop", "fill_row", "grundy", "grundy_boards", "grundy_table",
           "grundy_values", "info", "line", "p_positions", "p_positions_array", "periods",
           "periods_within", "plan", "plan_search", "query", "query_all", "record", "remoteness",
           "remoteness_boards", "remoteness_values", "rows_of", "search", "solve", "stats",
           "strategy", "table", "takeaway", "three_row_openings", "three_row_sequence",
           "three_row_sheet", "three_rows", "turn_at", "verify", "verify_file", "with_moves"]
__version__ = _chomp.version()
