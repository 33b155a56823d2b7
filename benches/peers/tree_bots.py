"""The opponents of `trees.py`, as bots: OpenSpiel's C++ MCTS, and the optimal policy of Pig for two."""

import json
import sys
import time
from typing import Any

import numpy as np
import pyspiel

# OpenSpiel numbers their actions as we do.
GAMES = {"connect-four": "connect_four", "othello": "othello"}


def open_spiel_bot(game: Any, simulations: int, seed: int) -> Any:
    """With its solver, and the constant of OpenSpiel's own example."""
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, rollouts, 2.0, simulations, 1000, True, seed, False)


class OpenSpiel:
    """It follows a game of Connect Four from the empty board, by the column that has grown."""

    def __init__(self, start: dict[str, Any]) -> None:
        game = pyspiel.load_game(GAMES[start["game"]])
        self.bot = open_spiel_bot(game, start["options"]["simulations"], start["seed"] % 2**31)
        self.state, self.seat = game.new_initial_state(), start["seat"]

    def act(self, seen: dict[str, Any]) -> Any:
        if self.state.current_player() != self.seat:
            filled, played = np.array(seen["board"]) != 0, self.state.history()
            self.state.apply_action(next(own for own in range(7) if filled[:, own].sum() > played.count(own)))
        started = time.process_time()
        action = self.bot.step(self.state)
        print("seconds", time.process_time() - started, file=sys.stderr, flush=True)
        self.state.apply_action(action)
        return action


def pig_holds() -> Any:
    """Whether best play holds, by the mover's score, the other's and the turn's total, from value iteration."""
    wins = np.full((100, 100, 106), 0.5)
    own, other, total = np.indices((100, 100, 100))
    wins[:, :, 100:] = 1
    while True:
        later = sum(wins[:, :, face : 100 + face] for face in range(2, 7))
        rolls = (1 - wins[:, :, 0].T[:, :, None] + later) / 6
        holds = np.where(total > 0, 1 - wins[other, np.minimum(own + total, 99), 0], 0)
        better = np.where(own + total < 100, np.maximum(rolls, holds), 1)
        if np.abs(better - wins[:, :, :100]).max() < 1e-7:
            assert abs(wins[0, 0, 0] - 0.5306) < 5e-5
            return holds > rolls
        wins[:, :, :100] = better


class OptimalPig:
    def __init__(self, start: dict[str, Any]) -> None:
        self.holds, self.seat = np.load(start["options"]["holds"], mmap_mode="r"), start["seat"]

    def act(self, seen: dict[str, Any]) -> Any:
        own, other, total = seen["scores"][self.seat], seen["scores"][1 - self.seat], seen["turn_total"]
        return "hold" if own + total >= 100 or self.holds[own, other, total] else "roll"


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            player = OptimalPig(message) if message["game"] == "pig" else OpenSpiel(message)
            print(json.dumps({"ready": True}), flush=True)
        elif message["type"] == "act":
            print(json.dumps({"action": player.act(message["observation"])}), flush=True)


if __name__ == "__main__":
    main()
