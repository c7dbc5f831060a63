"""Numbers and names as the report writes them."""

import math
from datetime import date
from typing import Any

MISSING = "\N{EN DASH}"


def number(value: float | None, form: str = ",") -> str:
    if value is None:
        return MISSING
    return format(value, form).replace("-", "\N{MINUS SIGN}")


def percent(value: float | None) -> str:
    return number(value, ".1%")


def decimals(size: float) -> int:
    """Places that show two digits of `size`."""
    return min(9, max(0, 1 - math.floor(math.log10(abs(size))))) if size else 2


def month(value: date | None) -> str:
    return f"{value:%b %Y}" if value else MISSING


def cell(value: Any) -> str:
    """Any value of a table."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return month(value)
    if isinstance(value, float):
        return number(value, f",.{max(3, decimals(value))}f")
    return value if isinstance(value, str) else number(value)


def plain(name: str) -> str:
    """centre_of_mass as 'Centre of mass'."""
    return name.replace("_", " ").capitalize()


def short(text: str, length: int = 30) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"
