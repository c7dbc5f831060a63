"""Times as people and programs write them, to epoch seconds in UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.errors import UserError
from gs_warehouse.landing.values import map_distinct

EARLIEST, LATEST = -2_208_988_800, 4_102_444_800  # the years 1900 to 2099
FIRST_EPOCH = 100_000_000  # 1973; a smaller number may be 20170131, or a serial day
FIRST_HOUR_STAMP = 1970_01_01_00
EXCEL_EPOCH_DAY = 25569
CLOCK = re.compile(
    r"(.+?)(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? *(?:([AP])M)?"
    r" *(?:Z|UTC|GMT)? *(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC)?",
    re.IGNORECASE,
)
CLEAR_DATES = (
    *("%Y %m %d", "%Y %m", "%a %d %b %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y"),
    *("%B %d %Y", "%Y %b %d", "%b %Y", "%B %Y"),
)
UNCLEAR_DATES = ("%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%y %m %d", "%d %b %y")


class Times:
    """Reads columns of times. A value that is no time becomes null.

    With `strict`, a value with two readings is an error rather than null.
    """

    def __init__(self, date_format: str | None = None, strict: bool = False) -> None:
        self.date_format = date_format
        self.strict = strict
        self.needed_format = False  # whether `date_format` bore on any value

    def read(self, values: pa.Array) -> pa.Array:
        """Epoch seconds for a column of text, numbers, dates or timestamps."""
        seconds = self._read_plain(values)
        if seconds is None:
            seconds = map_distinct(values.cast(pa.string()), self._read, pa.float64())
        whole = np.floor(seconds.to_numpy(zero_copy_only=False))
        inside = (whole >= EARLIEST) & (whole < LATEST)
        return pa.array(np.where(inside, whole, 0).astype(np.int64), mask=~inside)

    def _read_plain(self, values: pa.Array) -> pa.Array | None:
        """The whole column at once, if it is all epoch times or all ISO times."""
        if pa.types.is_temporal(values.type):
            return _seconds(values)
        if values.null_count == len(values):
            return pa.nulls(len(values), pa.float64())
        sample = next(value.as_py() for value in values if value.is_valid)
        if self.by_format(str(sample)) is not None:
            return None
        with suppress(ValueError):
            float(sample)  # a cast that fails on every row is slow
            numbers = values.cast(pa.float64(), safe=False)
            low, high = (v.as_py() for v in pc.min_max(numbers).values())
            unit = _epoch_unit(low)
            if unit is None or unit != _epoch_unit(high) or "E" in str(sample):
                return None  # 1.48E+09 is a time that a spreadsheet has rounded away
            if unit == 1 and high >= FIRST_HOUR_STAMP:
                return None
            return pc.divide(numbers, float(unit))
        for kind in (pa.timestamp("us", "UTC"), pa.timestamp("us")):
            with suppress(pa.ArrowException):
                values.drop_null()[:1].cast(kind)
                return _seconds(values.cast(kind))
        return None

    def by_format(self, value: str) -> float | None:
        """The time that `date_format` gives a value, if it fits."""
        if self.date_format is None:
            return None
        with suppress(ValueError):
            if self.date_format not in ("epoch", "excel"):
                date, clock = _split(value)
                day = _strptime(date, self.date_format)
                if day is None:
                    return _strptime(value, self.date_format)
                return day + clock
            if abs(number := float(value.replace(",", "."))) < FIRST_EPOCH:
                days = number - EXCEL_EPOCH_DAY
                return number if self.date_format == "epoch" else round(days * 86400)
        return None

    def _read(self, value: str) -> float | None:
        if (seconds := self.by_format(value)) is None and _is_hour_stamp(value):
            if self.date_format == "epoch":
                seconds = float(value)
            elif self.strict:
                raise UserError(
                    f"has the time {value}, which could be a date and an hour, or "
                    "epoch seconds after 2030. Set the var date_format to "
                    '"%Y%m%d%H" or epoch.'
                )
        elif seconds is None:
            with suppress(ValueError):
                if (seconds := _read_clear(value)) is not None:
                    return seconds
                seconds = None if self.date_format else self._read_unclear(value)
        self.needed_format = True
        return seconds

    def _read_unclear(self, value: str) -> float | None:
        date, clock = _split(value)
        days = _days(date, UNCLEAR_DATES)
        if len(days) > 1 and self.strict:
            mark = re.sub(r"\w", "", date)[0]
            year = "%Y" if re.search(r"\d{4}", date) else "%y"
            raise UserError(
                f"has the date {date!r}, which could be day-first or month-first. Set "
                f'the var date_format to "%d{mark}%m{mark}{year}" or '
                f'"%m{mark}%d{mark}{year}".'
            )
        return days[0] + clock if len(days) == 1 else None


def _seconds(values: pa.Array) -> pa.Array:
    micros = values.cast(pa.timestamp("us"), safe=False).cast(pa.int64())
    return pc.divide(micros.cast(pa.float64(), safe=False), 1e6)


def _epoch_unit(number: float) -> int | None:
    """Ticks a second. Finer units start at 1990, clear of 201701312330 and the like."""
    if FIRST_EPOCH <= number < LATEST:
        return 1
    return next((n for n in (10**3, 10**6, 10**9) if 63e7 <= number / n < LATEST), None)


def _is_hour_stamp(value: str) -> bool:
    fits = re.fullmatch(r"(19[7-9]\d|20\d\d)\d{6}(\.0)?", value)
    return (
        bool(fits) and _strptime(f"{value[:8]} {value[8:10]}", "%Y%m%d %H") is not None
    )


def _read_clear(value: str) -> float | None:
    """An epoch time, or a date with its year first or its month in words."""
    if re.fullmatch(r"\d+([.,]\d+)?|\d\.\d{9,}[eE]\+?\d+", value):
        number = float(value.replace(",", "."))
        return number / unit if (unit := _epoch_unit(number)) else None
    with suppress(ValueError):
        return _timestamp(datetime.fromisoformat(value))
    date, clock = _split(value)
    days = _days(date, CLEAR_DATES)
    return days[0] + clock if days else None


def _split(value: str) -> tuple[str, int]:
    """The date as written, and the seconds from its midnight in UTC."""
    if len(value) > 64 or not (match := CLOCK.fullmatch(value)):
        return value[:64], 0
    hour, minute, second, off_hours, off_minutes = (
        int(part or 0) for part in match.group(2, 3, 4, 7, 8)
    )
    if hour > 23 or minute > 59 or second > 60:
        raise ValueError(value)
    if match[5]:
        hour = hour % 12 + 12 * (match[5].upper() == "P")
    offset = (off_hours * 60 + off_minutes) * (-1 if match[6] == "-" else 1)
    return match[1], (hour * 60 + minute - offset) * 60 + second


@lru_cache(maxsize=1 << 16)
def _days(date: str, patterns: tuple[str, ...]) -> list[float]:
    words = re.sub(r"[-/., ]+", " ", date)
    days = {_strptime(words, pattern) for pattern in patterns}
    return [day for day in days if day is not None]


@lru_cache(maxsize=1 << 16)
def _strptime(value: str, pattern: str) -> float | None:
    try:
        return _timestamp(datetime.strptime(value, pattern))
    except (ValueError, re.error):
        return None


def _timestamp(moment: datetime) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
