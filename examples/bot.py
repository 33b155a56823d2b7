#!/usr/bin/env python3
"""A rock-paper-scissors bot: it plays what beats each opponent's favourite gesture.

plyground rps tournament roster.txt --bot "mine=python3 examples/bot.py"
"""

import random
import sys
from collections import Counter, defaultdict

BEATEN_BY = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def main() -> None:
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in sys.stdin:
        match line.split():
            case ["new", seed]:
                # Taking all chance from this seed lets a trial be replayed.
                random.seed(int(seed))
                seen.clear()
            case ["play", opponent]:
                counts = seen[opponent]
                expected = max(counts, key=counts.__getitem__) if counts else random.choice(list(BEATEN_BY))
                print(BEATEN_BY[expected], flush=True)
            case ["saw", opponent, gesture]:
                seen[opponent][gesture] += 1


if __name__ == "__main__":
    main()
