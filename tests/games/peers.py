"""Plays seeded random games in OpenSpiel and PokerKit, and prints what happened as JSON.

The tests beside this file replay each game in the script, and compare.
"""

import json
import random
import sys
from typing import Any

import pokerkit
import pyspiel

Record = dict[str, Any]
RANKS, SUITS = "23456789TJQKA", "cdhs"


def open_spiel_game(name: str, rng: random.Random) -> Record:
    """The chance outcomes, then the legal moves and the one chosen at each step, and the scores."""
    state = pyspiel.load_game(name).new_initial_state()
    chance, steps = [], []
    # Uniform bids end Liar's Dice in a few moves, on bids that are nearly always false.
    is_cautious = name.startswith("liars_dice") and rng.random() < 0.75
    while not state.is_terminal():
        actions = state.legal_actions()
        if state.is_chance_node():
            action = rng.choice(actions)
            chance.append(action)
        else:
            action = rng.choice(actions[:6] + actions[-1:] if is_cautious else actions)
            steps.append(
                {
                    "seat": state.current_player(),
                    "legal": [state.action_to_string(each) for each in actions],
                    "move": state.action_to_string(action),
                }
            )
        state.apply_action(action)
    return {"chance": chance, "steps": steps, "scores": [int(each) for each in state.returns()]}


def deal(rng: random.Random, ranks: str = RANKS, suits: str = SUITS) -> list[str]:
    """Two cards for seat 0, two for seat 1, and the board."""
    return rng.sample([rank + suit for rank in ranks for suit in suits], 9)


def showdown(rng: random.Random) -> Record:
    """Half of the deals are from a few ranks or suits, so that rare hands often meet each other."""
    low = rng.randrange(9)
    ranks = rng.choice([RANKS, ("A" + RANKS)[low : low + 6], "".join(rng.sample(RANKS, 5))])
    cards = deal(rng) if rng.random() < 0.5 else deal(rng, ranks, SUITS[: rng.randint(2, 4)])
    first, second = (
        pokerkit.StandardHighHand.from_game("".join(hole), "".join(cards[4:]))
        for hole in (cards[:2], cards[2:4])
    )
    return {
        "cards": cards,
        "kinds": [hand.entry.label.value.lower() for hand in (first, second)],
        "sign": (first > second) - (first < second),
    }


def holdem_hand(rng: random.Random) -> Record:
    """One hand of random betting. PokerKit's player 1 has the button, which is our seat 0."""
    stack, cards = rng.choice([10, 11, 25, 200]), deal(rng)
    by_hand = {"HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING"}
    automations = tuple(each for each in pokerkit.Automation if each.name not in by_hand)
    state = pokerkit.NoLimitTexasHoldem.create_state(automations, True, 0, (1, 2), 2, stack, 2)
    state.deal_hole("".join(cards[2:4]))
    state.deal_hole("".join(cards[:2]))
    boards, steps = ["".join(cards[4:7]), cards[7], cards[8]], []
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
            state.deal_board(boards.pop(0))
        else:
            steps.append(bet_at_random(state, rng))
    return {"stack": stack, "cards": cards, "steps": steps, "scores": state.payoffs[::-1]}


def bet_at_random(state: Any, rng: random.Random) -> Record:
    plain = "call" if state.checking_or_calling_amount else "check"
    legal: list[str | int] = ["fold", plain] if state.can_fold() else [plain]
    choices = [*legal, plain, plain, plain]
    if state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        totals = range(least, state.max_completion_betting_or_raising_to_amount + 1)
        legal += totals
        choices += [least, rng.choice(totals[:8]), rng.choice(totals)]
    seat, move = 1 - state.actor_index, rng.choice(choices)
    if move == "fold":
        state.fold()
    elif move == plain:
        state.check_or_call()
    else:
        state.complete_bet_or_raise_to(move)
    return {"seat": seat, "legal": legal, "move": move}


def main(name: str, count: int) -> None:
    rng = random.Random(1)
    play = {"showdown": showdown, "holdem": holdem_hand}.get(name)
    json.dump([play(rng) if play else open_spiel_game(name, rng) for _ in range(count)], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
