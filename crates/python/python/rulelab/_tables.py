"""Tables, for which pandas is loaded only when one is asked for."""

import io
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

#: These stay text even where all their values look like numbers.
_TEXT_COLUMNS = ("rule", "topology", "object", "name", "soup", "apgcode", "speed", "quantity")


def require_pandas() -> ModuleType:
    try:
        import pandas
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("a table needs pandas: `pip install pandas`") from error
    return pandas


def of_csv(text: bytes) -> "DataFrame":
    table: DataFrame = require_pandas().read_csv(
        io.BytesIO(text),
        dtype=dict.fromkeys(_TEXT_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    return table


def of_rows(rows: list[list[object]], columns: list[str]) -> "DataFrame":
    table: DataFrame = require_pandas().DataFrame(rows, columns=columns)
    return table
