"""Pig: roll as often as you dare and bank the total, but a 1 loses the turn's points."""

from sims.tabletop import Move, Number, Rule

FORMAT = 1
TITLE = "Pig"
PLAYERS = 2


class Rules:
    goal = Rule(100, "The score that wins.", minimum=1)


class State:
    seat = Number()
    at_risk = Number()
    score = Number(per="player")


def turn(game):
    return game.seat


def moves(game):
    if game.score[game.seat] + game.at_risk < game.rules.goal:
        yield Move("roll")
    yield Move("hold")


def play(game, move):
    if move.name == "roll":
        die = game.roll(6)
        game.at_risk = 0 if die == 1 else game.at_risk + die
    if move.name == "hold" or game.at_risk == 0:
        game.score[game.seat] += game.at_risk
        game.at_risk = 0
        game.seat = 1 - game.seat


def result(game):
    return game.score if max(game.score) >= game.rules.goal else None
