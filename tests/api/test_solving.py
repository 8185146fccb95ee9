from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays
from hypothesis.strategies import just, one_of

import sudokit
from sudokit import Grid, InvalidPuzzleError, NoSolutionError, SudokuError
from support import PUZZLE, SOLUTION, shared, solves

CLASHING = "55" + PUZZLE[2:]
TWO_WAYS = SOLUTION[:32] + ".42." + SOLUTION[36:41] + ".79." + SOLUTION[45:]


@pytest.fixture(scope="module")
def batch():
    grids = sudokit.grids(20_000, seed=1)
    return grids * (np.random.default_rng(1).random(grids.shape) < 0.5)


def test_solve_count_and_solutions():
    assert sudokit.solve(PUZZLE) == Grid(SOLUTION)
    assert [sudokit.count(p) for p in (CLASHING, PUZZLE, "." * 81)] == [0, 1, 2]
    assert sudokit.count(TWO_WAYS, limit=10**30) == len(set(sudokit.solutions(TWO_WAYS))) == 2
    assert next(sudokit.solutions(TWO_WAYS)) == sudokit.solve(TWO_WAYS)
    assert len(set(islice(sudokit.solutions("." * 81), 10_000))) == 10_000
    with pytest.raises(SudokuError, match="at least 1"):
        sudokit.count(PUZZLE, 0)


def test_no_solution_names_the_clash():
    with pytest.raises(NoSolutionError, match="row 1 holds 5 twice, at r1c1 and r1c2") as caught:
        sudokit.solve(CLASHING)
    assert caught.value.cells == ((0, 0), (0, 1))
    with pytest.raises(NoSolutionError, match=r"no solution$"):
        sudokit.solve("531" + PUZZLE[3:])


def test_a_batch_keeps_its_order_and_its_unsolvable():
    grids, solved = sudokit.solve_many([PUZZLE, CLASHING, Grid(SOLUTION)])
    assert [str(Grid(grid)) for grid in grids] == [SOLUTION, CLASHING, SOLUTION]
    assert solved.tolist() == [True, False, True]
    assert sudokit.count_many([TWO_WAYS, CLASHING], limit=5).tolist() == [2, 0]
    assert sudokit.solve_many([])[0].shape == (0, 9, 9)


def test_any_integer_layout_gives_the_same_answers(batch):
    expected = sudokit.solve_many(batch[:300])[0]
    wide = np.repeat(batch[:300], 2, axis=2)
    for form in (batch[:300].astype(">i4"), np.asfortranarray(batch[:300]), wide[:, :, ::2]):
        assert np.array_equal(sudokit.solve_many(form)[0], expected)
    assert np.array_equal(sudokit.solve_many(batch[:300].reshape(-1, 81).tolist())[0], expected)


def test_threads_executors_and_concurrent_callers_agree(batch):
    expected = sudokit.solve_many(batch)[0]
    assert np.array_equal(sudokit.solve_many(batch, threads=3)[0], expected)
    with ThreadPoolExecutor(4) as pool:
        for grids, _ in pool.map(sudokit.solve_many, [batch] * 4):
            assert np.array_equal(grids, expected)
        assert list(pool.map(sudokit.solve, batch[:200])) == list(map(Grid, expected[:200]))
    with ProcessPoolExecutor(2) as pool:
        assert np.array_equal(sudokit.count_many(batch, executor=pool), sudokit.count_many(batch))
        assert np.array_equal(
            sudokit.grids(9000, seed=1, executor=pool), sudokit.grids(9000, seed=1)
        )


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (np.zeros((9, 9), int), "shape"),
        (np.zeros((2, 9, 9)), "integers"),
        (np.full((2, 81), 256), "puzzle 0: r1c1 holds 256"),
        (np.full((2, 81), -1), "holds -1"),
        ([PUZZLE, PUZZLE[1:]], "puzzle 1"),
        (PUZZLE, "in a list"),
        (None, "integers"),
    ],
)
def test_a_wrong_batch_is_refused(wrong, words):
    with pytest.raises(InvalidPuzzleError, match=words):
        sudokit.solve_many(wrong)


@settings(derandomize=True, deadline=None, database=None)
@given(
    arrays.arrays(
        arrays.scalar_dtypes(),
        one_of(just((2, 9, 9)), just((1, 81)), arrays.array_shapes(min_dims=0, min_side=0)),
    )
)
def test_any_array_is_counted_or_refused(array):
    fits = array.dtype.kind in "iu" and array.shape[1:] in [(9, 9), (81,)]
    if fits and np.isin(array, range(10)).all():
        assert len(sudokit.count_many(array)) == len(array)
    else:
        with pytest.raises(InvalidPuzzleError):
            sudokit.count_many(array)


@pytest.mark.parametrize(
    "name", ["17clue", "top1465", "hardest11plus", "hardest1106", "kaggle", "serg"]
)
def test_the_public_sets(name):
    puzzles = shared(f"puzzles/{name}.txt").read_text().split()
    assert set(sudokit.count_many(puzzles)) == {2 if name == "serg" else 1}
    grids = sudokit.solve_many(puzzles)[0].reshape(-1, 81) + ord("0")
    assert all(map(solves, grids.view("S81").ravel().astype(str).tolist(), puzzles))
