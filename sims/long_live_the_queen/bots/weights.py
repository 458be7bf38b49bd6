"""The numbers behind `greedy`'s judgement. Their unit is one needed token."""

from typing import TypedDict


class Weights(TypedDict):
    # A token
    scarce: float  # More, for each further token of its colour that is lacking.
    urgent: float  # More, divided by all the tokens that are lacking.
    spare: float  # One of a colour that is complete.

    # One use of an ability
    sniper: float
    assassin: float
    schemer: float
    noble: float
    gambler: float
    princess: float
    pilot: float
    entertainer: float
    spy: float
    exposure: float  # The cost of the Princess's position being rolled, whatever she does.
    face_down: float  # The share of its worth that a face-down tile keeps.
    rival: float  # How much the opponent's tiles count against one's own.

    # A hunter, which is a Sniper or an Assassin, so many swaps from hitting a Princess
    attack_0: float
    attack_1: float
    attack_2: float
    attack_3: float
    danger_0: float
    danger_1: float
    danger_2: float
    danger_3: float
    hunter_down: float  # The share that is left if the hunter is face down.
    knock: float  # The share of another face-up tile's worth that aiming at it takes away.
    suspicion: float  # The share for a Recruit whose master is unknown.

    # The Guard
    guard_up: float  # Face up, next to the Princess.
    guard_down: float  # Face down, next to her.
    guard_near: float  # Divided by its distance from her.
    cover: float  # The share of a hunter's worth that is left against a guarded Princess.

    # Set-up: what is added to a tile's worth when the best positions are handed out
    open_sniper: float
    open_assassin: float
    open_recruit: float
    open_guard: float

    # Set-up: what is added to a tile with an ability when the master is chosen
    master_sniper: float
    master_assassin: float
    master_schemer: float
    master_noble: float
    master_pilot: float
    master_entertainer: float
    master_spy: float


class SearchWeights(TypedDict):
    """`expert` plays its trials with `greedy`, and turns where they stop into a chance to win."""

    tokens_weight: float
    tiles_weight: float
    hunt_weight: float
    trust: float  # What one token of greedy's own preference adds to that chance.
