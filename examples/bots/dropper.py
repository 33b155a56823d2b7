#!/usr/bin/env python3
"""A bot for four_in_a_row.rs: it drops its disc where that makes or blocks the longest line."""

import json
import sys


def worth(columns: list[list[int]], x: int, own: int) -> float:
    discs = {(i, j): disc for i, column in enumerate(columns) for j, disc in enumerate(column)}
    y, total = columns[x].index(0), 0.0
    for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
        for first in range(-3, 1):
            line = [discs.get((x + n * dx, y + n * dy)) for n in range(first, first + 4)]
            total += sum(
                weight * 20 ** line.count(side)
                for side, weight in [(own, 3), (-own, 1)]
                if None not in line and -side not in line
            )
    return total


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        own = 1 if message["seat"] == 0 else -1
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "act":
        columns = message["observation"]["columns"]
        print(json.dumps({"action": max(message["legal"], key=lambda x: worth(columns, x, own))}), flush=True)
