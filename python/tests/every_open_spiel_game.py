"""Plays the games of OpenSpiel that it is given, and prints what came of each as JSON."""

import json
import sys

import plyground


def outcome(game, agent):
    """In this process, since a sweep would spend most of its time starting another."""
    try:
        player = plyground.agent(game, agent, **({"budget": 12, "d": 4} if agent == "mcts" else {}))
    except ValueError as error:
        return str(error)
    state = plyground.start(game)
    while not state.is_over():
        state.step(player.act(state))
    state.render(0.1)
    return state.ending


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(json.dumps([name, *(outcome(f"openspiel:{name}", agent) for agent in ("random", "mcts"))]))
