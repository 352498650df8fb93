"""Steps a second of the vector environment and of gymnax's MinAtar games, on one core.

    python -m benchmarks.environment [--gymnax-python PATH]

gymnax pins an older Gymnasium, so give it an environment of its own (`pip install gymnax`) and name that
environment's Python. Both sides take random actions, reset finished games and make every observation.
gymnax is compiled first. It is timed a step at a time from Python, as ours is, and also inside `lax.scan`,
which only an agent written in JAX can use.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import partial

GAMES = ("Asterix-MinAtar", "Breakout-MinAtar", "Freeway-MinAtar", "SpaceInvaders-MinAtar")
CHUNK = 100  # steps


def rate(run_chunk, envs, seconds):
    """Steps for each second of processor time, after one chunk to warm up."""
    run_chunk()
    began, chunks = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        run_chunk()
        chunks += 1
    return chunks * CHUNK * envs / spent


def ours(envs, seconds):
    import gymnasium
    import numpy as np

    env, dice = gymnasium.make_vec("spacedebris.env:SpaceDebris-v0", num_envs=envs), np.random.default_rng(0)
    env.reset(seed=0)

    def run_chunk():
        for actions in dice.integers(18, size=(CHUNK, envs)):
            env.step(actions)

    return rate(run_chunk, envs, seconds)


def theirs(game, envs, seconds):
    import gymnax
    import jax

    env, settings = gymnax.make(game)
    key = jax.random.key(0)
    carried = key, *jax.vmap(env.reset, (0, None))(jax.random.split(key, envs), settings)

    @jax.jit
    def one_step(carried):
        key, for_actions, for_steps = jax.random.split(carried[0], 3)
        actions = jax.random.randint(for_actions, (envs,), 0, env.num_actions)
        keys = jax.random.split(for_steps, envs)
        return key, *jax.vmap(env.step, (0, 0, 0, None))(keys, carried[2], actions, settings)[:2]

    def stepped(carried):
        for _ in range(CHUNK):
            carried = one_step(carried)
        return carried

    scanned = jax.jit(
        lambda start: jax.lax.scan(lambda each, _: (one_step(each), None), start, None, CHUNK)[0]
    )
    carried = one_step(carried)  # The first step settles the types of the state.

    def run_chunk(advance):
        nonlocal carried
        carried = jax.block_until_ready(advance(carried))

    return [rate(partial(run_chunk, way), envs, seconds) for way in (stepped, scanned)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--gymnax-python", default=sys.executable)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--envs", type=int, default=256)
    parser.add_argument("--seconds", type=float, default=3, help="of processor time, for each figure")
    parser.add_argument("--gymnax-only", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    if options.gymnax_only:
        print(json.dumps({game: theirs(game, options.envs, options.seconds) for game in options.games}))
        return

    call = [options.gymnax_python, __file__, *sys.argv[1:], "--gymnax-only"]
    rates = json.loads(subprocess.run(call, stdout=subprocess.PIPE, check=True).stdout)
    own = ours(options.envs, options.seconds)
    print(f"{'steps a second':24}{'stepped':>12}{'scanned':>12}\n{'SpaceDebris-v0':24}{own:12,.0f}")
    for game, (stepped, scanned) in rates.items():
        print(f"{game:24}{stepped:12,.0f}{scanned:12,.0f}")
    stepped, scanned = map(max, zip(*rates.values(), strict=True))
    print(f"{'ours over the fastest':24}{own / stepped:12.1f}{own / scanned:12.1f}")


if __name__ == "__main__":
    main()
