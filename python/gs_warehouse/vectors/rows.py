"""What the text formats of vectors share: escaped names, and rows of numbers."""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.errors import UserError

_ESCAPE = "%(?:09|0A|0D|20|22|25|EF%BB%BF)"
_NUMBER = re.compile(r"[-+]?(?:[\d.,]+(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
WHOLE_AGAIN = "Download or export it again."


def escaped(name: str, separator: str) -> str:
    """Percent-encode only what would break a row, or be misread as an escape."""
    unsafe = f'[{separator}\t\n\r\ufeff]|^[" ]|(?={_ESCAPE})%'
    return re.sub(unsafe, lambda match: quote(match[0]), name)


def unescaped(name: str) -> str:
    return re.sub(_ESCAPE, lambda match: unquote(match[0]), name)


def number_lines(vectors: np.ndarray, separator: str) -> list[str]:
    """Each vector in the fewest digits that give the same float32 back."""
    words = pa.array(vectors.ravel()).cast(pa.string())
    offsets = np.arange(len(vectors) + 1) * vectors.shape[1]
    return pc.binary_join(
        pa.ListArray.from_arrays(offsets, words), separator
    ).to_pylist()


def split_numbers(lines: Sequence[str]) -> pa.Array:
    trimmed = pc.ascii_trim_whitespace(pa.array(lines, pa.string()))
    return pc.ascii_split_whitespace(trimmed)


def matrix(rows: pa.Array, dimensions: int | None = None) -> np.ndarray:
    """Lists of numbers, or of their text, as float32 rows of one length."""
    if not len(rows):
        raise UserError(f"it holds no vectors. {WHOLE_AGAIN}")
    lengths = pc.list_value_length(rows).fill_null(0).to_numpy()
    expected = np.bincount(lengths).argmax() if dimensions is None else dimensions
    if len(odd := np.flatnonzero(lengths != expected)):
        raise ragged(odd[0] + 1, lengths[odd[0]], int(expected))
    try:
        numbers = rows.flatten().cast(pa.float32(), safe=False)
    except pa.ArrowInvalid as error:
        raise not_a_number(error) from None
    return numbers.to_numpy(zero_copy_only=False).reshape(len(rows), expected)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def refuse_nameless(names: list[str]) -> None:
    """Fail rows whose first number would pass for their name."""
    if names and all(map(is_number, names)) and any("." in name for name in names):
        raise UserError("its rows hold numbers alone. Begin each with the community.")


def ragged(row: int, length: int, expected: int) -> UserError:
    return UserError(
        f"vector {row} has {length} numbers, not {expected}. Mend that row, or export "
        "the file again if it was cut short."
    )


def not_a_number(error: Exception) -> UserError:
    return UserError(
        f"a vector holds something that is not a number ({error}). Vectors take "
        "numbers with a decimal point, and no other columns."
    )
