"""Numbers and names as the report writes them."""

import hashlib
import math
import re
from datetime import date
from typing import Any

MISSING = "\N{EN DASH}"


def number(value: float | None, form: str = ",") -> str:
    if value is None:
        return MISSING
    return format(value, form).replace("-", "\N{MINUS SIGN}")


def fixed(value: float | None, places: int, sign: str = "") -> str:
    """With more places where `places` would make the value look like zero."""
    while value and not round(value, places) and round(value, 12):
        places += 1
    return number(value, f"{sign if value else ''}z,.{places}f")


def percent(value: float | None) -> str:
    return MISSING if value is None else fixed(100 * value, 1) + "%"


def decimals(size: float) -> int:
    """Places that show two digits of `size`."""
    size = round(size, 12)
    return min(9, max(0, 1 - math.floor(math.log10(abs(size))))) if size else 2


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def month(value: date | None) -> str:
    return f"{value:%b %Y}" if value else MISSING


def day(value: date) -> str:
    """The first of a month is named by the month alone."""
    return month(value) if value.day == 1 else f"{value.day} {month(value)}"


def cell(value: Any) -> str:
    """Any value of a table."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return month(value)
    if isinstance(value, float):
        return fixed(value, max(3, decimals(value)))
    return value if isinstance(value, str) else number(value)


def plain(name: str) -> str:
    """centre_of_mass as 'Centre of mass'."""
    return name.replace("_", " ").capitalize()


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def slug(text: str) -> str:
    """A name that is safe in a path or an address, and that no other text gets."""
    name = re.sub(r"[^a-z0-9_-]+", "-", text.lower()).strip("-")[:60]
    if name == text:
        return name
    return f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}".lstrip("-")
