"""Sheets: applications as handlers type them into a forum. See docs/help/sheets.md."""

from legion.engine.sheets.reader import MAX_SHEET_BYTES, read_sheet, read_strategy
from legion.engine.sheets.sheet import Remark, Sheet, StrategyList
from legion.engine.sheets.spelling import find_move, move_key, nearest_moves
from legion.engine.sheets.splitting import split_sheets
from legion.engine.sheets.writer import format_sheet, format_strategy

__all__ = [
    "MAX_SHEET_BYTES",
    "Remark",
    "Sheet",
    "StrategyList",
    "find_move",
    "format_sheet",
    "format_strategy",
    "move_key",
    "nearest_moves",
    "read_sheet",
    "read_strategy",
    "split_sheets",
]
