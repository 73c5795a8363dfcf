"""How large a table may be."""

from reductions.errors import DataError
from reductions.tables.cells import quoted

MAX_COLUMNS = 100_000
MAX_VARIABLES = 4_000_000
# Rows times variables: the bits of the sample.
MAX_SIZE = 2_000_000_000
# A numeric column is stored as two 32-bit ranks a row, however many thresholds it offers.
NUMERIC_WIDTH = 64


def check_cells(file: str, line: int, rows: int, columns: int) -> None:
    """Stop reading a table that has too many cells, whatever they hold."""
    if columns > MAX_COLUMNS:
        raise DataError(
            f"{file}, line {line}: {columns:,} columns are more than the limit of {MAX_COLUMNS:,}"
        )
    if rows * columns > MAX_SIZE:
        raise DataError(
            f"{file}, line {line}: the table has more than the limit of {MAX_SIZE:,} cells"
        )


class Budget:
    """Adds up what the columns offer, and refuses the first that would pass a limit."""

    def __init__(self, file: str, rows: int) -> None:
        self._file = file
        self._rows = rows
        self._variables = self._width = 0
        # The largest columns so far, by either measure: variables, name, whether numeric.
        self._most_variables = self._widest = (0, "", False)

    def spend(self, column: str, plain: int, thresholds: int) -> None:
        """Count a column's variables before they are built."""
        variables, numeric = plain + thresholds, thresholds > 0
        width = plain + NUMERIC_WIDTH * numeric
        self._variables += variables
        self._width += width
        self._most_variables = max(self._most_variables, (variables, column, numeric))
        self._widest = max(self._widest, (width, column, numeric))
        if self._variables > MAX_VARIABLES:
            cause = f"the table has more than the limit of {MAX_VARIABLES:,} variables"
            raise self._refusal(cause, *self._most_variables)
        if self._rows * self._width > MAX_SIZE:
            cause = (
                f"{self._rows:,} rows times at least {self._width:,} variables is more than the "
                f"limit of {MAX_SIZE:,}"
            )
            width, column, _ = self._widest
            raise self._refusal(cause, width, column, numeric=False)

    def _refusal(self, cause: str, variables: int, column: str, numeric: bool) -> DataError:
        fix = "Take fewer cut points with --bins, or leave" if numeric else "Leave"
        return DataError(
            f"{self._file}: {cause}. The column {quoted(column)} counts for {variables:,} of "
            f"them. {fix} it out with --ignore"
        )
