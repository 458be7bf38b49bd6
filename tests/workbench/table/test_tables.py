"""Each game's `Table`, with no server: the sweep's own games, legal moves, and what is hidden."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from balance.inputs.study.reader import study_from_mapping
from balance.play.jobs import Job
from balance.play.learning.teacher import seated
from sims.fantasy_defense.abilities.saying import _ACTIONS
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.play.questions import _DOING
from sims.fantasy_defense.rules import acting, records
from sims.long_live_the_queen.rules.packing import swapped
from sims.stepping import Ending, Turn
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import built_in, standard
from tests.fantasy_defense.written.games import written_game

DEFENSE, QUEEN = "fantasy-defense", "long-live-the-queen"
SWEEPS = [
    (DEFENSE, {"race": "elf", "policy": "novice"}),
    (DEFENSE, {"race": "human+elf", "policy": "greedy"}),
    (QUEEN, {"policy": "novice", "opponent": "greedy", "master": "drawn"}),
    ("pig", {"policy": "random", "opponent": "greedy"}),
]


def cell_of(game, sweep, **study):
    read = study_from_mapping({"game": game, "sweep": sweep, **study})
    return seated(Job(read.cells[0].match, 1), 1)


def turns(table, choose=None):
    while isinstance(turn := table.now(), Turn):
        yield turn
        table.make(choose(turn) if choose else table.choice())


def places(board):
    return [place for row in board.rows for place in row]


def keys(board):
    return [each.key for place in places(board) for each in (place, *place.pieces) if each.key]


def check_turn(table, turn):
    on_board = keys(table.board(turn.seat))
    assert len(on_board) == len(set(on_board))
    assert turn.question
    assert all(move.words and set(move.clicks) <= set(on_board) for move in turn.moves)


def check_walls_add_up(table, some_add_none=False):
    for wall in (place for place in places(table.board(0)) if place.look == "stack"):
        bonus = sum(map(int, re.findall(r"(\d+) bonus defence", wall.pieces[0].note)))
        ignored = sum(int(piece.number) for piece in wall.pieces) + bonus - int(wall.number)
        if ignored:
            assert some_add_none
            assert f"{ignored} defence does not count" in wall.pieces[0].note


@pytest.mark.parametrize(("game", "sweep"), SWEEPS)
def test_the_choices_make_the_games_of_the_sweep(game, sweep):
    engine, players = cell_of(game, sweep)
    wins = engine.play(players, 7, 0, 2).wins
    for number in range(2):
        table = engine.table(players, 7, number)
        for index, turn in enumerate(turns(table)):
            if index % 20 == number:
                check_turn(table, turn)
        assert table.now().won == wins[number]
        replay, lines = engine.replay(players, 7, number), table.lines(None)
        if game == QUEEN:
            rolls = [each["position"] for each in replay.actions if each["kind"] == "roll"]
            assert [int(line.split()[-1][:-1]) for line in lines if "rolled" in line] == rolls
            rows = [[p.pieces[0].name.lower() for p in table.board(None).rows[n]] for n in (3, 1)]
            assert rows == [seat["row"] for seat in replay.result["seats"]]
        else:
            told = [line.replace("The policy", "The player") for line in replay.lines]
            assert list(lines) == told[: -2 if game == DEFENSE else -1]


@pytest.mark.parametrize(("game", "sweep"), SWEEPS)
def test_playing_out_agrees_with_the_sweep_and_leaves_the_game_alone(game, sweep):
    engine, players = cell_of(game, sweep)
    rate = engine.play(players, 1, 0, 1000).wins.mean()
    wins = sum(engine.table(players, 1, number).play_out(None, 40) for number in range(20))
    assert wins / 800 == pytest.approx(rate, abs=0.12)

    table, untouched = (engine.table(players, 1, 3) for _ in range(2))
    for turn in turns(table):
        table.play_out(turn.seat, 1)
    list(turns(untouched))
    assert table.lines(None) == untouched.lines(None)
    assert table.play_out(None, 5) == 5 * table.now().won


def test_every_question_of_a_written_ability_is_put_in_words():
    """The first few questions of each kind, in games whose texts are drawn from the grammar."""
    asked, player = Counter(), built_in("random")
    for seed in range(80):
        sheet = written_game(seed)
        table = Engine(setup_of(*sheet)).table([player], 1, seed)
        game = table._game
        while not game.is_over:
            now = game.view["now"]
            step = table._questions.built.steps[now["scope"]["step"]] if now["task"] else None
            kind = int(now["task"]), int(game.view["phase"]), step and step.action
            asked[kind] += 1
            if asked[kind] <= 4:
                check_turn(table, turn := table.now())
                assert {move.action for move in turn.moves} == set(game.legal_actions())
                check_walls_add_up(table, bool(re.search("(?i)adds? no", repr(sheet))))
            game.step(table.choice())
    assert {kind[:2] for kind in asked} >= {
        *((acting.IDLE, phase) for phase in range(records.DISCARDING)),
        (acting.ASKED_FOR_HERE, records.AIMING),
        (acting.ASKED_FOR_BRANCH, records.CHOOSING),
        (acting.ASKED_FOR_PIECE, records.AIMING),
        (acting.ASKED_FOR_PIECE, records.PICKING),
        (acting.ASKED_FOR_PIECE, records.DISCARDING),
        (acting.ASKED_FOR_DESTINATION, records.AIMING),
        (acting.ASKED_BY_STEP, records.PICKING),
        (acting.ASKED_BY_STEP, records.ORDERING),
    }


def test_each_action_that_can_choose_a_piece_has_words():
    choosing = {name for name, words in _ACTIONS.items() if "{who}" in words or "{at" in words}
    choosing -= {"save"}  # It is always of the card that would fall.
    assert set(_DOING) == choosing | {
        "give",
        "grant",
        "spend_move",
        "discard",
        "dig",
        "arrange",
        "pass",
    }


def test_the_numbers_on_a_wall_add_up_with_wolves_and_archmages():
    engine, held = Engine(setup_of(*standard("human"))), ["War Wolf"] * 3 + ["Archmage"]
    tables = (engine.table([built_in("greedy")], 1, number, [held]) for number in range(50))
    table = next(each for each in tables if each._game.view["phase"] == records.STRATEGY)
    for name in held:
        moves = (move for move in table.now().moves if move.words == f"Deploy {name} to wall 2")
        table.make(next(moves).action)
    wall = table.board(0).rows[1][1]
    assert [(each.name, each.number) for each in wall.pieces[1:]] == [
        ("Archmage", "3"),
        *[("War Wolf", "3")] * 3,
    ]
    check_walls_add_up(table)


def test_chosen_cards_start_in_hand_in_place_of_drawn_ones():
    engine, players = cell_of(DEFENSE, {"race": "human+elf"}, rules={"mulligans": 1})
    first, second = engine.openings()
    assert (first.most, first.copies["War Wolf"], "Captain" in first.copies) == (4, 5, False)
    assert "Pixie" in second.copies

    def hands(*held):
        found = places(engine.table(players, 1, 0, held).board(0))
        return [sorted(p.name for p in each.pieces) for each in found if "hand" in each.title]

    usual = hands()
    elves, humans = hands(["War Wolf"] * 3 + ["Paladin"], ["Treant"])
    assert humans == ["Captain", "Paladin", *["War Wolf"] * 3]
    assert ("Treant" in elves, len(elves)) == (True, 5)
    assert hands() == usual


def seen_by_first_seat(table):
    return table.now(), table.board(0), table.lines(0), table.play_out(0, 3)


def test_the_order_of_the_decks_changes_nothing_that_is_shown():
    engine, players = cell_of(DEFENSE, {"race": "elf", "policy": "greedy"})
    table = engine.table(players, 1, 0)
    hidden = table._game.hidden
    for _ in islice(turns(table), 0, None, 8):
        shown, decks, orcs = (
            seen_by_first_seat(table),
            hidden["decks"].copy(),
            hidden["orcs"].copy(),
        )
        hidden["decks"], hidden["orcs"], hidden["key"] = 0, 0, ~hidden["key"]
        assert seen_by_first_seat(table) == shown
        hidden["decks"], hidden["orcs"], hidden["key"] = decks, orcs, ~hidden["key"]


def test_the_opponents_unseen_tiles_change_nothing_that_is_shown():
    """Two games differ only in two tiles of the opponent's, until one of them is seen."""
    engine, players = cell_of(QUEEN, {"policy": "random"})
    compared = 0
    for number in range(4):
        one, two = (engine.table(players, 1, number) for _ in range(2))
        has_swapped = False
        while isinstance(turn := one.now(), Turn):
            if not has_swapped and turn.moves[0].words == "Roll the dice":
                tiles, has_swapped = two._game["hidden"]["tiles"], True
                tiles[1] = two._steps[-1][2]["tiles"][1] = swapped(int(tiles[1]), 2, 12)
            first, second = (each._sight(None).sides[1] for each in (one, two))
            if any(first.tiles[place] != second.tiles[place] for place in first.seen):
                break
            if turn.seat == 0:
                assert seen_by_first_seat(one) == seen_by_first_seat(two)
                compared += first.tiles != second.tiles
            action = one.choice()
            one.make(action), two.make(action)
    assert compared > 20


def test_a_hint_does_not_take_the_opponents_hidden_row_for_a_careless_one():
    """Equal bots win half. Against tiles dealt at random, greedy would expect to win 70%."""
    engine, players = cell_of(QUEEN, {"policy": "greedy"})
    wins = 0
    for number in (0, 2, 4, 6):
        table = engine.table(players, 1, number)
        next(turn for turn in turns(table) if turn.moves[0].words == "Roll the dice")
        wins += table.play_out(0, 200)
    assert wins / 800 == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(("game", "sweep"), SWEEPS[:3])
def test_the_bot_can_advise_a_person_who_does_not_follow_it(game, sweep):
    engine, players = cell_of(game, sweep | {"policy": "greedy"})
    table, random = engine.table(players, 1, 0), Random(1)

    def choose(turn):
        advice, legal = table.choice(), [move.action for move in turn.moves]
        assert advice in legal
        return random.choice([advice, random.choice(legal)])

    list(turns(table, choose))
    assert isinstance(table.now(), Ending)


@pytest.mark.parametrize(("game", "sweep"), SWEEPS[:3])
def test_an_illegal_move_is_refused(game, sweep):
    engine, players = cell_of(game, sweep)
    with pytest.raises(ValueError, match="illegal"):
        engine.table(players, 1, 0).make(15 << 16)
