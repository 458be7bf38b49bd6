"""One test for each rule, ruling, house rule and tile change, on forced dice.

Most scripts roll a position twice: once to reveal its tiles, and once for them to act. A tile
that should act alone faces the Guard. Tokens are counted as (red, yellow, blue).
"""

from functools import partial

import pytest

from tests.long_live_the_queen.engine_table import EngineTable
from tests.long_live_the_queen.reference import SWAPS, ReferenceTable
from tests.long_live_the_queen.script import BLUE, PASS, RED, STOP, YELLOW, Script

TABLES = {"reference": ReferenceTable, "engine": EngineTable.like_reference}
GUARD = {2: "guard"}
NONE = (0, 0, 0)


@pytest.fixture(params=TABLES)
def play(request):
    return partial(Script, TABLES[request.param])


@pytest.fixture
def endowed(play):
    """The second seat takes `bonus`; then the first seat's `tile` is revealed, and acts."""

    def run(tile, bonus, choices=(), **options):
        steps = [*bonus, 2, 2, *choices]
        return play({2: tile}, GUARD, steps, second_player_tokens=len(bonus), **options)

    return run


class TestTurn:
    def test_set_up_shows_only_the_princess(self, play):
        game = play({}, {}, [7])
        assert game.face_up(0) == game.face_up(1) == [7]
        assert game.known_to(0) == game.known_to(1) == {7: "princess"}
        assert (game.tokens, game.supply) == ((NONE, NONE), (6, 6, 6))

    @pytest.mark.parametrize("starter", [0, 1])
    def test_players_take_turns_from_the_starter(self, play, starter):
        rollers = [play({}, {}, [7] * turns, starter=starter).seat for turns in (1, 2, 3)]
        assert rollers == [starter, 1 - starter, starter]

    @pytest.mark.parametrize("reveal_first", [False, True])
    def test_a_tile_does_not_act_on_the_roll_that_reveals_it(self, play, reveal_first):
        game = play({2: "sniper"}, {2: "noble"}, [2], reveal_first=reveal_first)
        assert game.face_up(0) == game.face_up(1) == [2, 7]
        assert game.tokens == (NONE, NONE)

    @pytest.mark.parametrize("starter", [0, 1])
    def test_the_lower_number_acts_first_and_its_owner_chooses(self, play, starter):
        game = play({2: "pilot"}, {2: "noble"}, [2, 2], starter=starter)
        assert (game.seat, game.kind, game.tokens) == (1, "gain", (NONE, (0, 1, 0)))

    def test_equal_numbers_cancel(self, play):
        game = play({2: "noble"}, {2: "noble"}, [2, 2])
        assert (game.kind, game.tokens) == ("reposition", (NONE, NONE))

    def test_without_ties_cancel_the_roller_acts_first(self, play):
        game = play({2: "noble"}, {2: "noble"}, [2, 2, RED, BLUE], ties_cancel=False)
        assert game.tokens == ((0, 1, 1), (1, 1, 0))

    @pytest.mark.parametrize("reveal_first", [False, True])
    def test_an_assassin_hits_a_face_down_tile_only_with_reveal_first(self, play, reveal_first):
        game = play({2: "assassin"}, {3: "noble"}, [2, ("swap", 2), 3], reveal_first=reveal_first)
        assert (3 in game.face_up(1)) != reveal_first
        assert (game.tokens, game.known_to(0)[3]) == (((1, 0, 0), NONE), "noble")

    def test_a_face_down_tile_is_revealed_wherever_it_now_stands(self, play):
        game = play({2: "spy"}, {3: "noble"}, [2, ("swap", 2), 3, ("swap", 3), ("swap", 4)])
        assert (game.tile(1, 5), game.face_up(1)) == ("noble", [2, 5, 7])

    def test_a_tile_turned_face_down_before_its_moment_does_not_act(self, play):
        game = play({2: "assassin"}, {2: "noble"}, [2, 2])
        assert (game.kind, game.tokens[1], game.face_up(1)) == ("reposition", NONE, [7])

    def test_without_interrupt_it_acts_and_stays_face_down(self, play):
        game = play({2: "assassin"}, {2: "noble"}, [2, 2, RED], interrupt=False)
        assert (game.tokens[1], game.face_up(1)) == ((1, 1, 0), [7])

    def test_a_tile_moved_before_its_moment_acts_from_its_new_position(self, play):
        steps = [3, 2, 2, ("swap", 2), STOP]
        game = play({2: "spy"}, {2: "assassin"}, steps, changes={"spy": {"initiative": 1}})
        assert (game.tokens[1], game.face_up(0)) == ((1, 0, 0), [2, 7])


class TestReposition:
    def test_the_options_are_nothing_each_pair_and_each_face_up_master_tile(self, play):
        game = play({2: "noble", 3: "gambler", 4: "recruit"}, {}, [2, 3, 4])
        assert set(game.options) == {PASS, *SWAPS, ("exchange", 2)}

    def test_a_swap_carries_the_faces_and_can_move_the_princess(self, play):
        game = play({8: "noble"}, {}, [7, ("swap", 7), 12])
        assert (game.tile(0, 7), game.tile(0, 8), game.face_up(0)) == ("noble", "princess", [8, 12])

    def test_in_an_exchange_the_old_master_comes_in_face_down(self, play):
        game = play({2: "noble", "master": "spy"}, {}, [2, ("exchange", 2), 7])
        assert (game.tile(0, 2), game.state["masters"][0], game.face_up(0)) == ("spy", "noble", [7])

    def test_repositions_allows_several_and_a_pass_ends_them(self, play):
        scripts = [("swap", 2)], [("swap", 2)] * 2, [PASS]
        assert [play({}, {}, [7, *steps], repositions=2).seat for steps in scripts] == [0, 1, 1]

    def test_repositions_may_be_zero(self, play):
        game = play({2: "noble"}, GUARD, [2, 7, 2], repositions=0)
        assert (game.kind, game.state["turn"]) == ("gain", 3)


class TestTiles:
    @pytest.mark.parametrize(
        ("tile", "gained"),
        [
            *[(tile, (1, 0, 0)) for tile in ("sniper", "assassin")],
            *[(tile, (0, 1, 0)) for tile in ("schemer", "noble")],
            *[(tile, (0, 0, 1)) for tile in ("pilot", "entertainer", "spy")],
            ("gambler", NONE),
        ],
    )
    def test_the_token_is_gained_before_the_rest_of_the_ability(self, endowed, tile, gained):
        game = endowed(tile, [])
        assert game.tokens == (gained, NONE)
        assert game.supply == tuple(6 - count for count in gained)

    def test_the_sniper_hits_the_mirrored_position(self, play):
        game = play({2: "sniper"}, GUARD, [12, 2, 2])
        assert (game.face_up(0), game.face_up(1)) == ([2, 7, 12], [2, 7])

    def test_a_sniper_at_7_hits_7(self, play):
        game = play({6: "sniper"}, {}, [6, ("swap", 6), 7])
        assert (game.winner, game.ending) == (0, "princess")

    def test_the_schemer_returns_a_token_to_the_supply(self, endowed):
        assert set(endowed("schemer", [RED, RED, BLUE]).options) == {RED, BLUE}
        game = endowed("schemer", [RED, RED, BLUE], [BLUE])
        assert (game.tokens, game.supply) == (((0, 1, 0), (2, 0, 0)), (4, 5, 6))

    def test_the_noble_gains_any_colour_that_the_supply_has(self, endowed):
        game = endowed("noble", [RED] * 3 + [YELLOW] * 2, supply=3)
        assert (game.kind, set(game.options)) == ("gain", {BLUE})

    def test_an_empty_supply_gives_nothing_and_the_ability_still_happens(self, endowed):
        game = endowed("pilot", [BLUE] * 3, supply=3)
        assert (game.kind, game.tokens[0]) == ("swap_own", NONE)

    def test_the_gambler_takes_two_tokens_one_at_a_time(self, endowed):
        assert set(endowed("gambler", [RED, BLUE, BLUE], [RED]).options) == {BLUE}
        game = endowed("gambler", [RED, BLUE, BLUE], [RED, BLUE])
        assert (game.kind, game.tokens) == ("reposition", ((1, 0, 1), (0, 0, 1)))

    def test_the_gambler_takes_as_many_as_the_opponent_has(self, endowed):
        game = endowed("gambler", [RED], [RED])
        assert (game.kind, game.tokens) == ("reposition", ((1, 0, 0), NONE))

    @pytest.mark.parametrize(("tile", "seat"), [("pilot", 0), ("spy", 1)])
    def test_the_pilot_and_spy_swap_up_to_twice(self, play, tile, seat):
        rows = {2: tile, 4: "noble"}, {2: "guard", 4: "noble"}
        assert set(play(*rows, [2, 2]).options) == {*SWAPS, STOP}
        assert play(*rows, [2, 2, STOP]).kind == "reposition"
        game = play(*rows, [2, 2, ("swap", 4), ("swap", 5)])
        assert game.kind == "reposition"
        assert game.tile(seat, 6) == game.tile(1 - seat, 4) == "noble"

    def test_the_entertainer_takes_a_colour_held_before_the_gift(self, endowed):
        game = endowed("entertainer", [RED], [BLUE])
        assert (game.kind, set(game.options)) == ("take", {RED})
        assert endowed("entertainer", [RED], [BLUE, RED]).tokens == ((1, 0, 0), (0, 0, 1))

    def test_the_entertainer_trades_only_if_both_hold_a_token(self, endowed):
        assert endowed("entertainer", []).kind == "reposition"
        assert endowed("entertainer", [BLUE] * 3, supply=3).kind == "reposition"


class TestPrincess:
    ALONE = (7, ("swap", 7), 8)
    """The first seat's Princess moves to 8, where she acts alone."""

    def test_she_must_turn_another_face_up_tile_of_her_own(self, play):
        game = play({}, {}, [2, 3, *self.ALONE])
        assert (game.seat, set(game.options)) == (0, {("flip", 2), ("flip", 3)})
        assert play({}, {}, [2, 3, *self.ALONE, ("flip", 3)]).face_up(0) == [2, 8]

    def test_she_does_nothing_if_no_other_tile_can_be_turned(self, play):
        game = play({}, {}, self.ALONE)
        assert (game.kind, game.face_up(0)) == ("reposition", [8])

    def test_with_princess_self_flip_she_then_turns_herself_and_loses(self, play):
        game = play({}, {}, self.ALONE, princess_self_flip=True)
        assert (game.winner, game.ending) == (1, "princess")
        game = play({}, {}, [2, 7, *self.ALONE], princess_self_flip=True)
        assert set(game.options) == {("flip", 2)}


class TestGuard:
    @pytest.mark.parametrize("guard_is_up", [False, True])
    def test_it_protects_its_neighbours_while_face_up(self, play, guard_is_up):
        game = play({2: "assassin"}, {2: "recruit", 3: "guard"}, [3 if guard_is_up else 7, 2, 2])
        assert (2 in game.face_up(1)) == guard_is_up

    def test_it_does_not_protect_itself(self, play):
        assert play({2: "assassin"}, GUARD, [2, 2]).face_up(1) == [7]

    def test_it_does_not_protect_the_opposing_row(self, play):
        game = play({2: "assassin", 3: "guard"}, {2: "noble"}, [3, 2, 2])
        assert game.face_up(1) == [3, 7]

    def test_it_protects_from_its_own_princess(self, play):
        game = play(GUARD, {}, [2, 3, *TestPrincess.ALONE])
        assert set(game.options) == {("flip", 2)}

    def test_it_does_not_stop_a_swap(self, play):
        game = play({2: "spy"}, {2: "guard", 3: "noble"}, [2, 2, ("swap", 3), STOP])
        assert game.tile(1, 4) == "noble"


class TestRecruit:
    ROW = {2: "recruit", "master": "noble"}  # noqa: RUF012

    def test_it_has_its_masters_token_and_ability(self, play):
        assert play(self.ROW, GUARD, [2, 2, RED]).tokens[0] == (1, 1, 0)

    def test_it_has_its_masters_number_and_shows_the_master_even_if_cancelled(self, play):
        game = play(self.ROW, {2: "noble"}, [2, 2])
        assert (game.tokens, game.known_to(1)["master"]) == ((NONE, NONE), "noble")

    def test_it_shows_the_master_even_if_interrupted(self, play):
        game = play(self.ROW, {2: "assassin"}, [2, 2])
        assert (game.tokens[0], game.known_to(1)["master"]) == (NONE, "noble")

    @pytest.mark.parametrize("reveal_first", [False, True])
    def test_it_shows_nothing_on_the_roll_that_reveals_it(self, play, reveal_first):
        assert "master" not in play(self.ROW, GUARD, [2], reveal_first=reveal_first).known_to(1)

    def test_it_follows_an_exchange(self, play):
        game = play({**self.ROW, 3: "pilot"}, GUARD, [3, ("exchange", 3), 2, 2])
        assert (game.kind, game.tokens[0]) == ("swap_own", (0, 0, 1))


class TestVictory:
    def test_it_takes_enough_tokens_of_every_colour(self, play):
        rows, steps = (GUARD, {2: "noble"}), [RED, RED, RED, BLUE, BLUE, YELLOW, YELLOW, 2, 2]
        assert play(*rows, [*steps, RED], second_player_tokens=7).ending is None
        game = play(*rows, [*steps, BLUE], second_player_tokens=7)
        assert (game.winner, game.ending, game.state["turn"]) == (1, "tokens", 2)

    def test_it_is_checked_only_after_the_whole_ability(self, endowed):
        # The gift completes the opponent's set, and the trade then breaks it.
        game = endowed("entertainer", [RED, YELLOW], [BLUE, RED], tokens_to_win=1)
        assert (game.ending, game.tokens[1]) == (None, (0, 1, 1))

    def test_a_trade_can_win_for_the_opponent(self, endowed):
        game = endowed("entertainer", [RED, RED, YELLOW], [BLUE, RED], tokens_to_win=1)
        assert (game.winner, game.ending) == (1, "tokens")

    def test_if_both_complete_their_tokens_the_owner_of_the_ability_wins(self, play):
        rows = {2: "entertainer", 3: "noble"}, {2: "guard", 3: "noble"}
        steps = [RED, RED, YELLOW, 2, 3, 3, BLUE, RED, 2, BLUE, RED]
        game = play(*rows, steps, second_player_tokens=3, tokens_to_win=1, ties_cancel=False)
        assert game.tokens == ((1, 1, 1), (2, 2, 1))
        assert (game.winner, game.ending) == (0, "tokens")

    def test_the_princess_is_checked_first(self, play):
        # The Sniper's red token completes a set as it turns the Princess.
        steps = [YELLOW, BLUE, 7, 6, ("swap", 6), 7]
        game = play({}, {6: "sniper"}, steps, second_player_tokens=2, tokens_to_win=1)
        assert (game.tokens[1], game.winner, game.ending) == ((1, 1, 1), 1, "princess")

    def test_a_game_longer_than_max_turns_is_unfinished(self, play):
        game = play({}, {}, [7, 7, PASS], max_turns=2)
        assert (game.winner, game.ending, game.state["turn"]) == (None, "unfinished", 2)

    @pytest.mark.parametrize("starter", [0, 1])
    def test_second_player_tokens_come_from_the_supply(self, play, starter):
        game = play({}, {}, [RED, BLUE, 7], starter=starter, second_player_tokens=2)
        assert (game.tokens[1 - starter], game.supply) == ((1, 0, 1), (5, 6, 5))


class TestKnowledge:
    def test_a_tile_is_remembered_face_down_and_through_swaps(self, play):
        game = play({2: "assassin"}, {2: "noble"}, [2, 2, ("swap", 2), 7])
        assert (game.face_up(1), game.known_to(0)) == ([7], {3: "noble", 7: "princess"})

    def test_an_exchange_shows_the_new_master_and_not_the_old(self, play):
        game = play({2: "noble"}, {}, [2, ("exchange", 2), 7])
        assert game.known_to(1) == {7: "princess", "master": "noble"}

    def test_a_master_that_was_shown_is_remembered_in_the_row(self, play):
        row = {2: "recruit", 3: "noble", "master": "sniper"}
        game = play(row, GUARD, [2, 2, 3, ("exchange", 3), 7])
        assert game.known_to(1)[3] == "sniper"


class TestTileChanges:
    def test_initiative_governs_cancelling(self, play):
        game = play({2: "spy"}, {2: "noble"}, [2, 2], changes={"spy": {"initiative": 4}})
        assert game.tokens == (NONE, NONE)

    def test_which_tiles_can_be_master_goes_by_name(self, play):
        changes = {"noble": {"initiative": 5}, "gambler": {"initiative": 4}}
        game = play({2: "noble", 3: "gambler"}, {}, [2, 3, 7], changes=changes)
        assert set(game.options) == {PASS, *SWAPS, ("exchange", 2)}

    @pytest.mark.parametrize(("token", "gained"), [("blue", (0, 0, 1)), ("none", NONE)])
    def test_token(self, endowed, token, gained):
        assert endowed("sniper", [], changes={"sniper": {"token": token}}).tokens[0] == gained

    @pytest.mark.parametrize("tile", ["schemer", "noble", "gambler", "pilot", "spy"])
    def test_amount(self, endowed, tile):
        choice = ("swap", 10) if tile in ("pilot", "spy") else RED
        run = partial(endowed, tile, [RED] * 4, changes={tile: {"amount": 3}}, supply=9)
        assert run([choice] * 2).kind != "reposition"
        assert run([choice] * 3).kind == "reposition"

    def test_amount_on_the_entertainer_is_that_many_trades(self, endowed):
        changes = {"entertainer": {"amount": 2}}
        game = endowed("entertainer", [RED, YELLOW], [BLUE, RED, RED, YELLOW], changes=changes)
        assert (game.kind, game.tokens) == ("reposition", ((0, 1, 0), (1, 0, 1)))

    def test_a_recruit_copies_its_master_as_changed(self, play):
        changes = {"noble": {"token": "red", "amount": 2}}
        game = play(TestRecruit.ROW, GUARD, [2, 2, BLUE, BLUE], changes=changes)
        assert game.tokens[0] == (1, 0, 2)

    def test_a_blank_tile_keeps_its_token_and_its_number(self, play):
        blank = {"noble": {"blank": True}}
        game = play({2: "noble"}, GUARD, [2, 2], changes=blank)
        assert (game.kind, game.tokens[0]) == ("reposition", (0, 1, 0))
        assert play({2: "noble"}, {2: "noble"}, [2, 2], changes=blank).tokens == (NONE, NONE)

    def test_blank_leaves_the_other_seats_tile_alone(self, play):
        assert play(GUARD, {2: "noble"}, [2, 2], changes={"noble": {"blank": True}}).kind == "gain"

    def test_a_blank_guard_protects_nothing(self, play):
        rows = {2: "noble", 3: "guard"}, {2: "assassin"}
        assert play(*rows, [3, 2, 2], changes={"guard": {"blank": True}}).face_up(0) == [3, 7]

    def test_a_blank_recruit_does_not_act_cancel_or_show_the_master(self, play):
        changes = {"recruit": {"blank": True}}
        game = play(TestRecruit.ROW, {2: "noble"}, [2, 2, RED], changes=changes)
        assert game.tokens == (NONE, (1, 1, 0))
        assert "master" not in game.known_to(1)

    def test_a_blank_princess_turns_nothing_and_still_loses_face_down(self, play):
        blank = {"princess": {"blank": True}}
        game = play({}, {}, TestPrincess.ALONE, changes=blank, princess_self_flip=True)
        assert game.kind == "reposition"
        game = play({}, {6: "sniper"}, [7, 6, ("swap", 6), 7], changes=blank)
        assert (game.winner, game.ending) == (1, "princess")
