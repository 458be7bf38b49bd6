import pytest

from balance.search.goal import Aim, Goal, equal_aims
from balance.search.trials import ATTEMPTS, CHECK_ERRORS, STRICT_Z, Effort, Trials
from sims.estimates import Mean, Share
from tests.search.surfaces import Known, ladders, logistic, tangled, target

EQUAL = Goal(equal_aims([[0, 1]]), 0.02, contested=(0, 1))


def points(solution):
    return [way.point for way in solution.ways]


def test_a_game_already_on_target_is_left_alone():
    solution = Known(lambda p: [0.5 + 0.05 * p[0]]).solve(ladders((-5, 5)), target(0.5))
    assert solution.reached
    assert points(solution) == [(0,)]


def test_the_smallest_change_that_is_clear_of_the_edge_is_chosen():
    known = Known(lambda p: [0.3 + 0.01 * p[0]])
    assert points(known.solve(ladders((-20, 40)), target(0.5))) == [(19,)]


def test_a_narrow_answer_is_found_on_a_long_curved_ladder():
    known = Known(lambda p: [logistic(-3 + 6 * (p[0] / 300) ** 3)])
    solution = known.solve(ladders((0, 998)), target(0.5))
    assert solution.reached
    assert known.miss(target(0.5), solution.ways[0].point) < 1


def test_one_large_change_beats_two_small_ones():
    known = Known(lambda p: [0.3 + 0.04 * p[0] + 0.13 * p[1] + 0.07 * p[2]])
    solution = known.solve(ladders((0, 5), (0, 1), (0, 1)), target(0.5))
    assert points(solution) == [(5, 0, 0), (0, 1, 1)]


def test_ways_differ_in_their_main_change_and_carry_nothing_useless():
    known = Known(lambda p: [0.3 + 0.1 * p[0] + 0.05 * p[1] - 0.04 * p[2]])
    solution = known.solve(ladders((0, 4), (0, 4), (-6, 0), (-3, 3)), target(0.5))
    assert points(solution) == [(2, 0, 0, 0), (0, 0, -5, 0), (0, 4, 0, 0)]


def test_a_coarse_number_is_trimmed_by_a_fine_one():
    known = Known(lambda p: [0.2 + 0.2 * p[0] + 0.03 * p[1]])
    assert points(known.solve(ladders((0, 2), (-3, 3)), target(0.46))) == [(1, 2)]


def test_changes_that_work_only_together_are_found():
    known = Known(lambda p: [0.0001 + 0.05 * max(0, min(p[:3]) - 1) ** 2])
    solution = known.solve(ladders((0, 5), (0, 5), (0, 5), (0, 5)), target(0.45))
    assert points(solution) == [(4, 4, 4, 0)]


def test_a_range_that_leaves_out_todays_value_is_kept_to():
    known = Known(lambda p: [0.5 + 0.05 * p[0] + 0.05 * p[1]])
    assert points(known.solve(ladders((2, 3), (-4, 4)), target(0.5))) == [(2, -2)]


def test_a_number_that_must_change_anyway_is_moved_before_another():
    known = Known(lambda p: [0.3 + 0.05 * p[0] + 0.15 * p[1]])
    assert points(known.solve(ladders((1, 4), (0, 3)), target(0.5)))[0] == (4, 0)


def test_settings_that_cannot_be_played_are_passed_over():
    known = Known(lambda p: None if p[0] < -2 else [0.7 + 0.05 * p[0] + 0.05 * p[1]])
    assert points(known.solve(ladders((-9, 0), (-2, 0)), target(0.5))) == [(-2, -2)]


def test_an_impossible_target_gives_the_nearest_setting_without_useless_changes():
    known = Known(lambda p: [0.3 + 0.02 * p[0] - 0.03 * p[1]])
    solution = known.solve(ladders((-3, 3), (-2, 2), (-4, 4)), target(0.9))
    assert not solution.reached
    assert points(solution) == [(3, -2, 0)]


def test_a_target_between_two_rungs_is_not_claimed():
    solution = Known(lambda p: [0.47 + 0.07 * p[0]]).solve(ladders((-3, 3)), target(0.5))
    assert not solution.reached
    assert points(solution) == [(0,)]


def test_sides_are_not_made_equal_by_making_both_lose():
    known = Known(lambda p: [logistic(p[0]), logistic(p[0] - 1)])
    assert not known.solve(ladders((-9, 9)), EQUAL).reached


def test_the_luckiest_of_many_near_misses_is_not_claimed():
    known = Known(lambda p: [0.4795 if any(p) else 0.4])
    space = ladders((-3, 3), (-3, 3))
    assert not any(known.solve(space, target(0.5), seed).reached for seed in range(10))


def test_confirming_a_setting_just_outside_almost_never_passes():
    known = Known(lambda p: [0.4799])
    passed = 0
    for seed in range(1000):
        trials = Trials(known, target(0.5), Effort(5000, 1000), seed)
        trials.glance([(0,)])
        passed += trials.check((0,)).confirmed
    assert passed / 1000 <= 0.05 / ATTEMPTS


def test_all_the_checks_together_keep_a_false_claim_under_one_in_twenty():
    from scipy.stats import norm

    assert ATTEMPTS * len(CHECK_ERRORS) * norm.sf(STRICT_Z) < 0.05


def test_confirmation_uses_games_that_the_search_never_saw():
    known = Known(lambda p: [0.3 + 0.1 * p[0] + 0.05 * p[1]])
    known.solve(ladders((0, 4), (0, 4)), target(0.5))
    assert len(known.seeds["search"]) == 1
    assert len(known.seeds["confirm"] - known.seeds["search"]) == 2


@pytest.mark.parametrize("seed", range(8))
def test_it_needs_no_more_changes_than_trying_everything_does(seed):
    known, space = tangled(seed, numbers=4), ladders(*[(-4, 4)] * 4)
    goal = EQUAL if seed % 2 else Goal((Aim(0, 0.5), Aim(1, 0.5)), 0.02)
    solution, fewest = known.solve(space, goal), known.fewest_changes(space, goal, within=0.6)
    if fewest is not None:
        assert solution.reached
        assert len(space.moved(solution.ways[0].point)) <= fewest
    assert all((known.miss(goal, way.point) <= 1) >= way.confirmed for way in solution.ways)


def test_the_interval_of_a_gap_combines_both_sides():
    low, high = Aim(0, 0.0, minus=1).interval((Share(6000, 10_000), Share(5000, 10_000)))
    assert (low, high) == pytest.approx((0.1 - 0.0138, 0.1 + 0.0138), abs=2e-4)


def test_a_metric_that_no_game_measured_is_never_on_target():
    assert not target(0.5).holds((Share(0, 0),), STRICT_Z)
    assert not target(0.0).holds((Mean(0, 0, 1),), STRICT_Z)
