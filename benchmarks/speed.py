"""Time and peak memory of every command and Python entry point, beside the peers. Bots play the games.

pip install -e ".[bench]"
python -m benchmarks.speed                              1, 100 and 1,000 recordings
python -m benchmarks.speed --sizes 1000 10000 --only replay analyze     some rows, and no peers
python -m benchmarks.speed --sizes 1 --seconds 1800     one long game

Each figure is from a fresh process. A command's time includes starting Python; an entry point's does not.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

import spacedebris
from spacedebris.bots import STYLES
from spacedebris.play import fresh_seed
from spacedebris.recording import map_files, read_game
from spacedebris.sim import COMPILED, Rules
from spacedebris.study import Study, init_study
from spacedebris.study.appointment import Appointment
from spacedebris.study.pilot import Pilot
from spacedebris.study.store.verification import verify_visit

ANY = 10**9
SAMPLE = Path(__file__).parents[1] / "recordings/samples/tactical.sdrec"
SIMULATE = "simulate {cohort} --seconds {seconds} --out {out} --jobs {jobs}"
# Name: the fewest and most recordings that it is tried on, and its arguments or code.
COMMANDS = {
    "--help": (1, 1, "--help"),
    "simulate": (1, ANY, SIMULATE),
    "simulate --wingman": (1, ANY, SIMULATE + " --wingman"),
    "simulate --adaptive": (1, ANY, SIMULATE + " --adaptive"),
    "replay": (1, ANY, "replay {games} --jobs {jobs}"),
    "replay --deep": (1, ANY, "replay {games} --deep --jobs {jobs}"),
    "words": (1, ANY, "words {games} --kind grid --jobs {jobs}"),
    "words --grid --interval": (1, ANY, "words {games} --kind grid --grid 12x6 --interval 250 --jobs {jobs}"),
    "export": (1, ANY, "export {games} --out {out} --jobs {jobs}"),
    "export --entities": (1, 1000, "export {games} --out {out} --entities --jobs {jobs}"),
    "export --entities --format parquet": (
        1,
        1000,
        "export {games} --out {out} --entities --format parquet --jobs {jobs}",
    ),
    "export --habits": (1, 1000, "export {games} --out {out} --habits --jobs {jobs}"),
    "analyze": (2, ANY, "analyze {games} --out {out} --jobs {jobs}"),
    "analyze --sweep": (2, 1000, "analyze {games} --out {out} --sweep --jobs {jobs}"),
    "match": (2, ANY, "match {games} {strangers} --jobs {jobs}"),
    "analyze LOG": (2, ANY, "analyze {games}.csv --out {out}"),
    "match LOG": (2, ANY, "match {games}.csv {strangers}.csv"),
    "predict": (1, 1000, "predict {games} --out {out} --jobs {jobs}"),
    "demo": (1, 1, "demo --out {out} --jobs {jobs}"),
    "study run --bot": (1, 1, "study run {out} --participant p1 --bot tactical"),
    "study status (400 recordings)": (1, 1, "study status {study} --jobs {jobs}"),
    "study report (400 recordings)": (1, 1, "study report {study} --out {out} --jobs {jobs}"),
    "export --share (400 recordings)": (
        1,
        1,
        "export {study} --share --all-agreed --out {out} --jobs {jobs}",
    ),
    "watch --video (10 s)": (1, 1, "watch {first} --video {out}.mp4 --end 10"),
}
ENTRY_POINTS = {
    "verify()": (1, ANY, "for f in files: spacedebris.verify(f)"),
    "load()": (1, ANY, "for f in files: spacedebris.load(f)"),
    "load().words()": (1, ANY, "for f in files: spacedebris.load(f).words('grid', (12, 6), 250)"),
    "simulate()": (1, ANY, "spacedebris.simulate(out, ['tactical'], len(files), rules=rules, jobs=1)"),
    "simulate(wingman)": (
        1,
        100,
        "spacedebris.simulate(out, ['tactical'], len(files), jobs=1, wingman=True)",
    ),
    "export()": (1, ANY, "export(files, out, jobs=1)"),
    "export(parquet)": (1, 1000, "export(files, out, entities=True, format='parquet', jobs=1)"),
    "styles.read_log()": (2, ANY, "read_log(sys.argv[1] + '.csv')"),
    "styles.analyze()": (2, ANY, "analyze(read_games(files, jobs=1), jobs=1)"),
    "styles.match()": (
        2,
        ANY,
        "known = read_games(files, jobs=1); match(known, read_games(files[:20], like=known))",
    ),
    "predict.compare()": (1, 100, "compare(files, jobs=1)"),
    "study_results() (400 recordings)": (1, 1, "study_results(sys.argv[1] + '/../study', jobs=1)"),
    "gymnasium.make()": (1, 100, "play(gymnasium.make(ENVIRONMENT), len(files))"),
    "gymnasium.make_vec()": (1, ANY, "play(gymnasium.make_vec(ENVIRONMENT, len(files)), 1)"),
}
IMPORTS = {
    "styles": "from spacedebris.styles import analyze, match, read_games, read_log",
    "predict": "from spacedebris.predict.comparison import compare",
    "study_results": "from spacedebris.study import study_results",
    "gymnasium": """
import gymnasium, numpy, spacedebris.env
ENVIRONMENT = "spacedebris.env:SpaceDebris-v0"
def play(env, games):
    env.reset()
    for _ in range(games * int(sys.argv[3])):
        for action in numpy.random.randint(18, size=(60, *env.action_space.shape)):
            if env.step(action)[2] is True:
                env.reset()
""",
}
SHARED = ("simulate", "replay", "words", "words --grid --interval", "export")  # also timed on two cores
HARNESS = """
import sys, time, spacedebris
import spacedebris.headless, spacedebris.recording.replay
from spacedebris.reports.export import export
from spacedebris.sim import Rules
{imports}
files, out, rules = spacedebris.find_recordings(sys.argv[1]), sys.argv[2], Rules(seconds=int(sys.argv[3]))
began = time.perf_counter()
{code}
print(time.perf_counter() - began, file=sys.stderr)
"""


def run(*arguments):
    """Seconds, peak MB of the process and its workers together, and its messages."""
    with tempfile.TemporaryFile() as messages:
        began = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=messages
        )
        with ThreadPoolExecutor() as watcher:
            peak = watcher.submit(peak_memory, psutil.Process(process.pid), began)
            process.wait()
            seconds = time.perf_counter() - began
        messages.seek(0)
        text = messages.read().decode("utf-8", "replace")
    if process.wait():
        sys.exit(f"{arguments} failed:\n{text}")
    return seconds, peak.result() / 1e6, text


def peak_memory(process, began):
    peak = 0
    while process.is_running():
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
        time.sleep(min(0.25, (time.perf_counter() - began) / 10 + 0.01))
    return peak


def cohort(size):
    """Styles, players of each and games by each, for about `size` recordings."""
    return (STYLES[1:2], size, 1) if size < 20 else (STYLES, size // 20, 5)


def peers():
    """Steps a second under random play."""
    import minatar
    from ale_py import ALEInterface, LoggerMode, roms

    def rate(act, reset, actions, steps):
        moves = random.choices(actions, k=steps)
        began = time.perf_counter()
        for move in moves:
            if act(move):
                reset()
        return steps / (time.perf_counter() - began)

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(roms.get_rom_path("space_invaders"))
    rates = {
        "ale-py Space Invaders": rate(
            lambda move: (ale.act(move), ale.game_over())[1],
            ale.reset_game,
            ale.getMinimalActionSet(),
            40_000,
        )
    }
    for name, game, steps in [("Seaquest", "seaquest", 10**6), ("Space Invaders", "space_invaders", 10**5)]:
        world = minatar.Environment(game)
        world.reset()
        rates[f"MinAtar {name}"] = rate(lambda move, w=world: w.act(move)[1], world.reset, range(6), steps)
    return rates


def two_core_limit():
    """How much more two cores do than one. It is below 2 where they share hardware."""
    code = f"import spacedebris\nfor _ in range(600): spacedebris.verify({str(SAMPLE)!r})"

    def seconds(copies):
        began = time.perf_counter()
        for process in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(copies)]:
            process.wait()
        return time.perf_counter() - began

    return 2 * seconds(1) / seconds(2)


def measure(name, size, folder, options, jobs):
    games, (styles, players, each) = folder / str(size), cohort(size)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        out = Path(scratch, "out")
        if name in ENTRY_POINTS:
            imports = next((line for start, line in IMPORTS.items() if name.startswith(start)), "")
            code = HARNESS.format(imports=imports, code=ENTRY_POINTS[name][2])
            _, peak, messages = run("-c", code, games, out, options.seconds)
            return float(messages.split()[-1]), peak, 0
        if name.startswith("study run"):
            init_study(out)
        who = " ".join(f"--style {style}" for style in styles) + f" --players {players} --games {each}"
        values = {"games": games, "out": out, "jobs": jobs, "seconds": options.seconds}
        values |= {
            "strangers": folder / "strangers",
            "study": folder / "study",
            "first": next(games.iterdir()),
        }
        words = COMMANDS[name][2].replace("{cohort}", who).split()
        seconds, peak, _ = run("-m", "spacedebris", *(word.format(**values) for word in words))
        return (
            seconds,
            peak,
            ticks_in(out if name == "simulate" else games) if name in ("simulate", "replay") else 0,
        )


def ticks_in(folder):
    return sum(read_game(path).ticks for path in spacedebris.find_recordings(folder))


def prepare(folder, options):
    # Long games need more lives, or nobody would last.
    rules = Rules(seconds=options.seconds, lives=3 if options.seconds <= 180 else 99)
    for name, size in [*((str(size), size) for size in options.sizes), ("strangers", 20)]:
        if not (folder / name).exists():
            spacedebris.simulate(folder / name, *cohort(size), seed=fresh_seed(), rules=rules)
            write_log(folder / name)
    wants_study = not options.only or any("400 recordings" in name for name in options.only)
    if wants_study and not (folder / "study").exists():
        init_study(folder / "study")
        list(map_files(partial(pilot, folder / "study"), range(80)))


def write_log(games):
    """The same games as another game's log would tell them: a row for each change of keys."""
    with games.with_suffix(".csv").open("w", encoding="utf-8") as log:
        log.write("session_id,user_id,timestamp,event\n")
        for game in map(read_game, spacedebris.find_recordings(games)):
            keys, who = (
                b"".join(second.commands for second in game.seconds),
                f"{game.header.session},{game.header.player}",
            )
            changes = (tick for tick in range(1, len(keys)) if keys[tick] != keys[tick - 1])
            log.writelines(f"{who},{tick * 50 // 3},keys-{keys[tick]}\n" for tick in changes)


def pilot(folder, number):
    with Appointment(Study(folder), f"p{number}", STYLES[number % len(STYLES)]) as appointment:
        appointment.conduct(Pilot(appointment))
        verify_visit(appointment.visit)


def typical(name, size, folder, options, jobs):
    """The median of five runs if they are short, else one run."""
    runs = [measure(name, size, folder, options, jobs)]
    if runs[0][0] < 1 and size == 1:
        runs += [measure(name, size, folder, options, jobs) for _ in range(4)]
    return sorted(runs)[len(runs) // 2]


def gain(name, size, folder, options, first):
    """One job's time over two jobs'. They take turns three times, or until 150 s have passed."""
    one, two = [first], [measure(name, size, folder, options, 2)[0]]
    while len(one) < 3 and sum(one + two) < 150:
        one.append(measure(name, size, folder, options, 1)[0])
        two.append(measure(name, size, folder, options, 2)[0])
    return sum(one) / sum(two)


def table(folder, options, compare):
    heads = [f"{size:,}" for size in options.sizes] + ["`--jobs 2` gains"] * compare
    print(f"| | {' | '.join(heads)} |\n|---|{'---|' * len(heads)}")
    for name, (fewest, most, _) in (COMMANDS | ENTRY_POINTS).items():
        if options.only and name not in options.only:
            continue
        cells = [""] * len(heads)
        for column, size in enumerate(options.sizes):
            if fewest <= size <= most:
                seconds, peak, _ = typical(name, size, folder, options, options.jobs)
                cells[column] = f"{seconds:.3g} s, {peak:.0f} MB"
        if compare and name in SHARED:
            cells[-1] = f"{gain(name, size, folder, options, seconds):.2f}×"
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def race(folder, options):
    """Ours and the peers take turns, since a machine's speed drifts. Medians of three rounds."""
    rounds = []
    for _ in range(3):
        replayed = measure("replay", options.sizes[-1], folder, options, 1)
        rates = peers()
        simulated = measure("simulate", min(s for s in options.sizes if s >= 100), folder, options, 1)
        ours = [ticks / seconds for seconds, _, ticks in (replayed, replayed, simulated)]
        rounds.append([(own, peer, own / peer) for own, peer in zip(ours, rates.values(), strict=True)])
    print("\n| Ours | Ticks a second | Peer | Steps a second | Ratio | In each round |\n" + "|---" * 6 + "|")
    for name, peer, results in zip(
        ("replay", "replay", "simulate"), rates, zip(*rounds, strict=True), strict=True
    ):
        own, theirs, ratio = map(statistics.median, zip(*results, strict=True))
        each = ", ".join(f"{result[2]:.1f}" for result in results)
        print(f"| `{name}` | {own:,.0f} | {peer} | {theirs:,.0f} | {ratio:.1f} | {each} |")
    print(f"\nTwo separate processes do {two_core_limit():.2f} times the work of one.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 100, 1000])
    parser.add_argument("--seconds", type=int, default=180, help="the length of a game")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", nargs="+", metavar="ROW")
    parser.add_argument("--no-gains", action="store_true", help="do not time two cores against one")
    parser.add_argument("--race", action="store_true", help="race the peers even with --only")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the recordings for another run")
    options = parser.parse_args()
    if not COMPILED:
        sys.exit("The simulation is not compiled. Install it again with a C compiler at hand.")
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = str(options.jobs)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        prepare(folder, options)
        compare = options.jobs == 1 and options.sizes[-1] >= 100
        table(folder, options, compare and not options.no_gains)
        if compare and (options.race or not options.only):
            race(folder, options)


if __name__ == "__main__":
    main()
