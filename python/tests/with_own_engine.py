"""What holds once `examples/engine` is installed. It runs as a script, since the other tests need the stock engine."""

import pickle

import gymnasium

import plyground


class Fours:
    def __init__(self, options, seed):
        pass

    def act(self, state):
        return (21 - state.observe()["count"]) % 4


assert gymnasium.make("plyground/Race-v0").reset(seed=1)[1]["action_mask"].tolist() == [1, 1, 1]
assert pickle.loads(pickle.dumps(plyground.start("race"))).actions() == [1, 2, 3]
assert plyground.evaluate("race", {"a": "fours", "b": "mcts"}, agents={"fours": Fours}, trials=2)["win"] == 1
print("an engine of one's own works")
