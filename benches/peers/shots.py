"""Shots a second in Box2D at 1 ms steps, on the shots of `benches/shuffleboard.rs`."""

import cmath
import json
import math
import time
from pathlib import Path
from typing import Any

import Box2D

STEP = 0.001
RADIUS = 0.0294
HALF_WIDTH, LENGTH = 0.254, 6.30

# Box2D is tuned for bodies of about a metre, so lengths are scaled up.
SCALE = 20.0


def play(case: dict[str, Any]) -> None:
    world = Box2D.b2World(gravity=(0, 0))
    shot = case["shot"]
    bodies = []
    for x, y in [(weight["x"], weight["y"]) for weight in case["weights"]] + [(shot["x"], 0.15)]:
        body = world.CreateDynamicBody(position=(x * SCALE, y * SCALE), fixedRotation=True)
        body.CreateCircleFixture(radius=RADIUS * SCALE, density=1, friction=0, restitution=0.9)
        bodies.append(body)
    shooter, spin = bodies[-1], shot["spin"]
    shooter.linearVelocity = tuple(shot["speed"] * SCALE * part(shot["aim"]) for part in (math.sin, math.cos))
    loss = case["friction"] * 9.81 * SCALE * STEP
    is_moving = True
    while is_moving:
        world.Step(STEP, 8, 3)
        is_moving = False
        for body in bodies:
            if not body.awake:
                continue
            velocity, (x, y) = complex(*body.linearVelocity), body.position
            speed = abs(velocity)
            if abs(x) > HALF_WIDTH * SCALE or y > LENGTH * SCALE:
                body.active = body.awake = False
            elif speed <= loss:
                body.awake = False
            else:
                turn = -0.25 * spin * loss / speed if body is shooter else 0.0
                velocity *= cmath.rect(1 - loss / speed, turn)
                body.linearVelocity = (velocity.real, velocity.imag)
                is_moving = True


def shots_a_second() -> float:
    lines = (Path(__file__).parent.parent / "cluster-shots.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines] * 3
    started = time.perf_counter()
    for case in cases:
        play(case)
    return len(cases) / (time.perf_counter() - started)
