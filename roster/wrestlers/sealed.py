"""A sheet, without what only its handler may see."""

from typing import Any

from legion.engine.house.house_json import SECRET_CORNER_KEYS


def without_secret_corner(sheet: dict[str, Any]) -> dict[str, Any]:
    """The keys go altogether, since even having one tells something."""
    return {key: value for key, value in sheet.items() if key not in SECRET_CORNER_KEYS}


def public_order(strategy: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each move once, as the wrestler's page shows them. That is a legal list."""
    moves = sorted({(move["level"], move["name"]) for move in strategy})
    return [{"name": name, "level": level} for level, name in moves]


def public_sheet(sheet: dict[str, Any]) -> dict[str, Any]:
    return {**without_secret_corner(sheet), "strategy": public_order(sheet["strategy"])}
