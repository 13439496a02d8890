"""Games whose rules are Python functions."""

import itertools
import pickle

import pytest

import grundy
from grundy import Sum


def kayles(row):
    for taken in 1, 2:
        for left in range(row - taken + 1):
            yield Sum(left, row - taken - left)


def wythoff(cell):
    x, y = cell
    steps = range(1, max(cell) + 1)
    moves = [to for k in steps for to in [(x - k, y), (x, y - k), (x - k, y - k)]]
    return [to for to in moves if min(to) >= 0]


def test_splitting_moves_agree_with_the_octal_solver():
    values = [grundy.search(kayles, row).value for row in range(30)]
    assert values == grundy.heap("kayles").values(29).tolist()


def test_a_tuple_is_a_position():
    found, fast = grundy.search(wythoff, (9, 7)), grundy.grid("k,0 0,k k,k").solve((9, 7))
    assert (found.value, found.outcome, found.positions) == (fast.value, "win", 80)
    assert sorted(list(move["to"]) for move in found.moves) == [move["to"] for move in fast.moves]


def test_winning_moves_are_listed_once_up_to_a_limit():
    assert grundy.search(kayles, 3).to_dict()["moves"] == [{"to": Sum(1, 1)}]
    assert grundy.search(lambda n: [0, 0] * n, 1).moves == [{"to": 0}]
    cut = grundy.search(lambda n: range(-5, 0) if n > 0 else [], 1, max_moves=2)
    assert (len(cut.moves), cut.truncated) == (2, True)


def test_the_start_may_be_a_sum():
    found = grundy.search(range, Sum(3, 4, 5))
    assert (found.value, found.moves) == (2, [{"to": Sum(1, 4, 5)}])
    assert grundy.search(range, Sum()).outcome == "loss"


def test_the_forms_of_a_sum():
    assert Sum([1, 2]) == Sum(n for n in (1, 2)) == Sum(Sum(1), Sum(), 2) == Sum(1, 2)
    assert Sum((1, 2)).parts == ((1, 2),)
    assert pickle.loads(pickle.dumps(Sum((1, 2)))) == Sum((1, 2))


def test_a_deep_game_needs_no_recursion():
    assert grundy.search(lambda n: [n - 1] if n else [], 100_001).value == 1


def test_a_cycle_is_named():
    moves = {"start": ["a"], "a": ["b"], "b": [Sum("end", "a")], "end": []}
    with pytest.raises(ValueError, match="cycle 'a' -> 'b' -> 'a'") as raised:
        grundy.search(moves.get, "start")
    assert isinstance(raised.value, grundy.CycleError)
    assert raised.value.cycle == ["a", "b"]


class Touchy:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        raise ArithmeticError


@pytest.mark.parametrize(
    ("options", "error"),
    [
        (lambda n: 1 // 0, ZeroDivisionError),
        (lambda n: [Touchy()], ArithmeticError),
        (lambda n: [[0]], TypeError),
        (lambda n: None, TypeError),
        (lambda n: Sum(0, 0), TypeError),
        ([0], TypeError),
    ],
)
def test_a_fault_in_the_rules_is_passed_on(options, error):
    with pytest.raises(error):
        grundy.search(options, 1)


@pytest.mark.parametrize("options", [lambda n: [n + 1], itertools.count, itertools.repeat])
def test_an_endless_game_meets_a_limit(options):
    with pytest.raises(grundy.LimitError):
        grundy.search(options, 0, memory="2M")


def test_the_limit_on_work():
    with pytest.raises(grundy.LimitError, match="work="):
        grundy.search(kayles, 200, work=10_000)
