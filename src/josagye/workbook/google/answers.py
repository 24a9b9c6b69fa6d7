"""The parts of the Sheets API's answers that are used. Google leaves out what is zero or empty."""

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

Value = str | bool | int | float
Table = list[list[Value]]  # ragged


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Size(_Part):
    row_count: int = 0
    column_count: int = 0


class Properties(_Part):
    title: str
    sheet_id: int = 0
    sheet_type: str = "GRID"  # a chart can be a tab too
    hidden: bool = False
    grid_properties: Size = Size()


class Merge(_Part):
    """From zero, without its end."""

    start_row_index: int = 0
    end_row_index: int = 0
    start_column_index: int = 0


class Sheet(_Part):
    properties: Properties
    merges: list[Merge] = []


class Spreadsheet(_Part):
    sheets: list[Sheet] = Field(min_length=1)


class ValueRange(_Part):
    values: Table = []


class ValueRanges(_Part):
    value_ranges: list[ValueRange]
