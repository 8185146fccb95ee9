import numpy as np
import pytest

import sudokit
from sudokit import InvalidPuzzleError, RequestError, SudokuError
from support import PUZZLE, SOLUTION, solves

METHODS = ["uniform", "permute", "backtrack"]


def distinct(grids):
    return len(set(grids.reshape(-1, 81).view("S81").ravel().tolist()))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("first", [1, 6, 9])
def test_grids_are_valid_distinct_and_start_with_the_digit(method, first):
    grids = sudokit.grids(9000, method=method, first=first, seed=first)
    assert (grids.shape, grids.dtype) == ((9000, 9, 9), np.uint8)
    assert distinct(grids) == 9000
    assert set(grids[:, 0, 0]) == {first}
    assert all(solves(str(sudokit.Grid(grid))) for grid in grids[::30])


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_fixes_the_grids_for_any_count_and_threads(method):
    grids = sudokit.grids(10_000, method=method, seed=7)
    assert np.array_equal(grids, sudokit.grids(10_000, method=method, seed=7, threads=3))
    assert np.array_equal(grids[:10], sudokit.grids(10, method=method, seed=7))
    assert not np.array_equal(sudokit.grids(5, method=method), sudokit.grids(5, method=method))


@pytest.mark.parametrize("method", ["uniform", "permute"])
def test_start_skips(method):
    whole = sudokit.grids(5000, method=method, seed=3)
    assert np.array_equal(whole[777:], sudokit.grids(4223, method=method, seed=3, start=777))


def test_permute_gives_all_its_grids_and_refuses_one_more():
    assert distinct(sudokit.grids(1_451_520, method="permute", seed=2)) == 1_451_520
    with pytest.raises(RequestError, match="uniform"):
        sudokit.grids(1_451_521, method="permute")


def test_uniform_grids_are_even():
    grids = sudokit.grids(90_000, seed=5)
    for digit in range(1, 10):
        assert np.abs((grids == digit).sum(axis=0) - 10_000).max() < 500  # Five deviations.
    # How often a triad recurs whole in the next box cannot depend on the band or the direction.
    rows = np.sort(grids.reshape(-1, 9, 3, 3), axis=3)
    repeats = [(rows[:, 3 * band, 0] == rows[:, 3 * band + 1, 1]).all(axis=1) for band in range(3)]
    columns = np.sort(grids.transpose(0, 2, 1).reshape(-1, 9, 3, 3), axis=3)
    repeats.append((columns[:, 0, 0] == columns[:, 1, 1]).all(axis=1))
    shares = [repeat.mean() for repeat in repeats]
    assert max(shares) - min(shares) < 0.005


@pytest.mark.parametrize(
    "wrong",
    [{"first": 0}, {"first": 10}, {"seed": -1}, {"start": -1}, {"method": "x"}, {"threads": 0}],
)
def test_bad_requests_are_refused(wrong):
    with pytest.raises(SudokuError):
        sudokit.grids(1, **wrong)


def test_backtrack_refuses_a_start():
    with pytest.raises(SudokuError, match="uniform"):
        sudokit.grids(1, method="backtrack", start=1)


def test_only_valid_completed_grids_have_numbers():
    for number in (-1, sudokit.GRID_COUNT):
        with pytest.raises(SudokuError, match="numbered from 0"):
            sudokit.grid_at(number)
    with pytest.raises(InvalidPuzzleError, match="r1c3 is blank"):
        sudokit.index_of(PUZZLE)
    with pytest.raises(InvalidPuzzleError, match="column 1 repeats"):
        sudokit.index_of("35" + SOLUTION[2:])
