"""`RuleClassifier` as scikit-learn's users use it."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

pytest.importorskip("sklearn", reason="needs the sklearn extra")

from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from reductions import minimize, solve_table
from reductions.estimator import RuleClassifier
from reductions.rules import lists, shapes


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    """Tests set a far limit so that a busy machine cannot change a fit, and need not use it all."""
    monkeypatch.setattr(lists, "_STEPS_A_SECOND", 0.5)


def boxes(rows, seed=0, noise=0.0):
    random = np.random.default_rng(seed)
    X = random.uniform(size=(rows, 5))
    y = ((X[:, 0] > 0.5) & (X[:, 1] < 0.5)) | ((X[:, 2] > 0.5) & (X[:, 3] < 0.5))
    return X, y ^ (random.uniform(size=rows) < noise)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"terms": 2, "max_size": 2}], ids=str)
def test_scikit_learns_own_checks(options):
    # A fixed shape is used however little it saves, which the check of class weights forbids.
    model = RuleClassifier(time_limit=60, **options)
    failing = {"check_class_weight_classifiers": "a fixed shape"} if options else None
    estimator_checks.check_estimator(model, expected_failed_checks=failing, on_skip=None)


def test_names_of_columns_are_checked():
    pytest.importorskip("pandas", reason="needs the dev extra")
    model = RuleClassifier(terms=1, max_size=1)
    estimator_checks.check_dataframe_column_names_consistency("RuleClassifier", model)


@pytest.mark.parametrize("names", [["no", "yes"], ["yes", "no"]])
def test_the_default_finds_two_boxes_whichever_class_they_are(names):
    (X, y), (new, truth), names = boxes(700, 1, noise=0.05), boxes(2000), np.array(names)
    model = pickle.loads(pickle.dumps(RuleClassifier(time_limit=60).fit(X, names[y * 1])))
    assert model.n_conditions_ == 4
    assert model.rule_.startswith(f"{names[1]} if (x") and model.rule_.endswith(f"else {names[0]}")
    assert model.score(new, names[truth * 1]) > 0.97
    shares = model.predict_proba(new)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert ((shares.max(axis=1) > 0.88) & (shares.max(axis=1) < 1)).all()


@pytest.mark.parametrize("terms", [1, 2])
def test_a_fixed_shape_gives_the_optimum_of_solve(terms):
    X, y = boxes(60, noise=0.2)
    model = RuleClassifier(terms=terms, max_size=2, time_limit=None).fit(X, y)
    best = solve_table(np.c_[X, y], label="last", terms=terms, max_size=2)
    assert model.optimal_ and best.optimal
    assert (model.predict(X) != y).sum() == best.disagreements


def test_a_threshold_is_a_round_number_in_the_gap():
    model = RuleClassifier().fit(
        [[1.23], [1.5], [1.71], [4.4], [4.9], [6.0]] * 3, [0, 0, 0, 1, 1, 1] * 3
    )
    assert model.rule_ == "1 if x0 >= 3\nelse 0"


def test_three_classes_in_a_pipeline_and_a_grid_search():
    X, y = load_iris(return_X_y=True)
    grid = {"ruleclassifier__max_size": [0, 2]}
    search = GridSearchCV(make_pipeline(StandardScaler(), RuleClassifier(terms=1)), grid, cv=3)
    assert search.fit(X, y).best_params_ == {"ruleclassifier__max_size": 2}
    assert search.best_score_ > 0.9
    assert search.best_estimator_[-1].rule_.count("\nelse") == 2


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_frames_with_categories_flags_and_gaps(library):
    module = pytest.importorskip(library, reason="needs the dev extra")
    frame = module.table if library == "pyarrow" else module.DataFrame
    cells = [
        (colour, smoker, dose)
        for colour in ("red", "blue", "grey", "green")
        for smoker in (True, False)
        for dose in (1.5, 2.5, 4.0, None)
    ]
    y = [(colour != "grey" and not smoker) or dose is None for colour, smoker, dose in cells]
    X = frame(
        dict(zip(("colour", "smoker", "dose"), map(list, zip(*cells, strict=True)), strict=True))
    )
    model = RuleClassifier(terms=2, max_size=2).fit(X, y)
    assert model.rule_ == "True if (colour != grey and not smoker) or dose is missing\nelse False"
    new = frame({"colour": ["pink", None], "smoker": [False, False], "dose": [9, 9]})
    assert model.predict(new).tolist() == [True, False]


def test_a_third_word_in_what_was_a_boolean_column():
    model = RuleClassifier(terms=1, max_size=1).fit([["t"], ["f"]] * 3, [1, 0] * 3)
    assert model.predict([["t"], ["f"], ["w"], [None]]).tolist() == [1, 0, 0, 0]


def test_an_id_column_is_left_out_and_a_large_table_is_binned(monkeypatch):
    monkeypatch.setattr(lists, "_MOST_CATEGORIES", 50)
    monkeypatch.setattr(lists, "_MOST_CUTS", 1)
    X, y = [[f"id{n}", n] for n in range(100)], [n > 90 for n in range(100)]
    with pytest.warns(UserWarning, match="'x0' has 100 categories"):
        assert RuleClassifier(terms=1).fit(X, y).rule_ == "False"


def test_class_weights_are_prices():
    X, y = [[0]] * 10 + [[1]] * 10, [0] * 10 + [0] * 7 + [1] * 3
    for weight, calls in (
        (None, [0, 0]),
        ("balanced", [0, 1]),
        ({1: 2.5}, [0, 1]),
        ({1: 2}, [0, 0]),
    ):
        model = RuleClassifier(terms=1, max_size=1, class_weight=weight).fit(X, y)
        assert model.predict([[0], [1]]).tolist() == calls


def test_more_cores_and_another_order_give_the_same_rule():
    X, y = boxes(150, noise=0.1)
    one = RuleClassifier(time_limit=60).fit(X, y)
    assert RuleClassifier(time_limit=60, n_jobs=2).fit(X[::-1], y[::-1]).rule_ == one.rule_


def test_ctrl_c_stops_a_grid_search(monkeypatch):
    fits = []

    def press(best):
        fits.append(best)
        raise KeyboardInterrupt

    monkeypatch.setattr(shapes, "minimize", lambda *given, **_: minimize(*given, progress=press))
    with pytest.raises(KeyboardInterrupt):
        GridSearchCV(RuleClassifier(terms=1), {"max_size": [1, 2]}).fit(*boxes(100))
    assert len(fits) == 1


def test_without_scikit_learn_the_import_says_what_to_install():
    program = "import sys; sys.modules['sklearn'] = None; import reductions.estimator"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "pip install 'noisypac[sklearn]'" in ended.stderr
