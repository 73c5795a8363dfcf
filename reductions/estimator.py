"""A scikit-learn classifier whose model is one short rule."""

from collections.abc import Sequence
from itertools import compress
from os import cpu_count
from time import monotonic
from typing import Any, Self

import numpy as np

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import check_random_state
    from sklearn.utils.class_weight import compute_class_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import (
        _check_sample_weight,
        check_array,
        check_consistent_length,
        check_is_fitted,
        validate_data,
    )
except ImportError as error:
    raise ImportError(
        "RuleClassifier needs scikit-learn 1.6 or later. "
        "Install that with: pip install 'noisypac[sklearn]'"
    ) from error

from reductions.arrays import whole_number
from reductions.errors import DataError
from reductions.rules.lists import Examples, fit_list, typed_columns
from reductions.rules.rule import NewRows, rule_text
from reductions.rules.shapes import Effort
from reductions.rules.solution import checked_cap, checked_seconds
from reductions.tables.frames import array_column, as_frame, series_column
from reductions.tables.grid import Grid

__all__ = ["RuleClassifier"]


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An "or" of short conjunctions of conditions on the columns, with the fewest errors.

    Columns may hold numbers, categories, truth values, dates and missing cells, and need no scaling
    or encoding. With more than two classes the model is a list of rules, tried in order.

    Parameters
    ----------
    max_size : int, None or "auto"
        The most conditions in a term. "auto" chooses it by cross-validation.
    terms : int or "auto"
        The most terms in a rule. With two classes, a rule describes the second of `classes_`, but
        under "auto" whichever does better. With both on "auto" it has at most 12 conditions.
    time_limit : float or None
        About the most seconds that a fit searches.
    class_weight : None, "balanced" or dict
        The price of a mistake on a row of each class.
    n_jobs : int or None
        The cores to use. None is one, and -1 is all.
    random_state : int, RandomState or None
        Seeds the folds and the local search.

    Attributes
    ----------
    rule_ : str
        The model as text.
    optimal_ : bool
        Whether it is proved that no rule of the same size has less weighted training error.
    n_conditions_ : int
        The number of conditions in the model.
    classes_, n_features_in_, feature_names_in_
        As in every classifier.
    """

    def __init__(
        self,
        max_size: int | str | None = "auto",
        terms: int | str = "auto",
        time_limit: float | None = 5,
        class_weight: Any = None,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.max_size = max_size
        self.terms = terms
        self.time_limit = time_limit
        self.class_weight = class_weight
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Find the rule. A whole `sample_weight` counts as that many copies of its row."""
        terms, size = checked_cap(self.terms, "terms"), checked_cap(self.max_size, "max_size")
        seconds = checked_seconds(self.time_limit)
        grid = self._grid(X, reset=True)
        names = getattr(self, "feature_names_in_", None)
        y = validate_data(self, y=y)
        if names is not None:
            self.feature_names_in_ = names
        check_consistent_length(grid.lines, y)
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        weights = _check_sample_weight(sample_weight, y, dtype=float, ensure_non_negative=True)
        if not weights.any():
            raise DataError("every sample weight is zero")
        examples = Examples.of(
            typed_columns(grid), classes, weights, self._prices(y, classes, weights)
        )
        seed = int(check_random_state(self.random_state).randint(1 << 31))
        effort = Effort(monotonic() + seconds, seed=seed, jobs=self._jobs())
        self._model = fit_list(examples, 1 if terms is None else terms, size, effort, seconds)
        self.optimal_ = self._model.optimal
        self.n_conditions_ = sum(len(term) for _, rule in self._model.rules for term in rule)
        lines = [f"{self.classes_[its]} if {rule_text(rule)}" for its, rule in self._model.rules]
        self.rule_ = "\nelse ".join([*lines, str(self.classes_[self._model.default])])
        return self

    def predict(self, X: Any) -> Any:
        """The class of each row, as `y` spelled it."""
        shares = self.predict_proba(X)
        return self.classes_[shares.argmax(axis=1)]

    def predict_proba(self, X: Any) -> Any:
        """The share of each class among the training rows that the same term decided."""
        check_is_fitted(self)
        rows = NewRows(self._grid(X, reset=False), "point", strict=False)
        return self._model.shares[self._model.deciders(rows.accepted, len(rows.grid.lines))]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _grid(self, X: Any, reset: bool) -> Grid:
        """Columns are known by position, under the names that they had in `fit`."""
        declared = []
        if (frame := as_frame(X, "X")) is not None and all(frame.shape):
            series = list(frame.iter_columns())
            declared = [str(each.dtype).startswith(("Categorical", "Enum")) for each in series]
            rows, columns = len(frame), list(map(series_column, series))
            validate_data(self, frame.to_native(), reset=reset, skip_check_array=True)
        else:
            mixed = isinstance(X, Sequence) and np.asarray(X).dtype.kind in "US"
            cells = check_array(X, dtype=object if mixed else None, ensure_all_finite=False)
            rows, columns = len(cells), list(map(array_column, cells.T))
            validate_data(self, cells, reset=reset, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(len(columns))])
        grid = Grid("X", range(1, rows + 1), header=True)
        grid.columns = dict(zip(names, columns, strict=True))
        grid.declared = set(compress(names, declared))
        return grid

    def _prices(self, y: Any, classes: Any, weights: Any) -> Any:
        if not (isinstance(self.class_weight, str) and self.class_weight == "balanced"):
            return compute_class_weight(self.class_weight, classes=self.classes_, y=y)
        totals = np.bincount(classes, weights)
        return np.divide(totals.max(), totals, out=np.ones(len(totals)), where=totals > 0)

    def _jobs(self) -> int:
        jobs = 1 if self.n_jobs is None else whole_number(self.n_jobs, "n_jobs", least=None)
        if not jobs:
            raise DataError("n_jobs is 0, but must be None, -1 or a number of cores")
        return jobs if jobs > 0 else max(1, (cpu_count() or 1) + 1 + jobs)
