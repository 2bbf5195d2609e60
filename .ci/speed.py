#!/usr/bin/env python3
"""Measures genie beside its first release, Mesa and DEAP, and how its runs scale. docs/evidence/speed.md gives the method.

    .ci/speed.py [release] [cores] [scaling]

With no argument, or with "peers", it needs more than Python's own library:

    micromamba create -y -p peers -c conda-forge mesa deap networkx
    peers/bin/python .ci/speed.py
"""

import json
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 3  # the two sides take turns, since a shared machine's speed drifts
ARENAS = ["fps", "stealth", "rpg", "roguelike"]
FIRST_RELEASE = "c0edb92"
EPISODES = {"fps": 10000, "stealth": 4000, "rpg": 1500, "roguelike": 10000, "town": 800}  # a few seconds of each
POPULATIONS = [100, 1000, 10000]
CORES = sorted(os.sched_getaffinity(0))[:2]


def mesa_steps_a_second() -> float:
    from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
    from mesa.examples.advanced.wolf_sheep.model import WolfSheep
    from mesa.experimental.devs import ABMSimulator

    steps, seconds, seed = 0, 0.0, 0
    while seconds < 1:
        simulator, seed = ABMSimulator(), seed + 1
        model = WolfSheep(width=64, height=48, initial_sheep=600, initial_wolves=150, seed=seed, simulator=simulator)
        start = time.perf_counter()
        for _ in range(50):
            steps += len(model.agents_by_type[Sheep]) + len(model.agents_by_type[Wolf])
            simulator.run_for(1)
        seconds += time.perf_counter() - start
    return steps / seconds


def deap_microseconds_a_child(size: int) -> float:
    """Breeds as genie's defaults do: the best half, one-point crossover, one gene reset."""
    from deap import algorithms, base, creator, tools

    if not hasattr(creator, "Genome"):
        creator.create("Fitness", base.Fitness, weights=(1.0,))
        creator.create("Genome", list, fitness=creator.Fitness)

    def reset(genome: list[float]) -> tuple[list[float]]:
        genome[random.randrange(len(genome))] = random.random()
        return (genome,)

    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxOnePoint)
    toolbox.register("mutate", reset)
    population = [creator.Genome(random.random() for _ in range(5)) for _ in range(size)]
    for genome in population:
        genome.fitness.values = (random.random(),)
    children, start = 0, time.perf_counter()
    while time.perf_counter() < start + 1:
        parents = tools.selRandom(tools.selBest(population, size // 2), size)
        children += len(algorithms.varAnd(parents, toolbox, cxpb=0.7, mutpb=0.2))
    return 1e6 * (time.perf_counter() - start) / children


def benchmark(package: str, name: str, unit: str, seconds: int = 1) -> float:
    pattern = "/".join(f"^{part}$" for part in name.split("/"))
    command = ["go", "test", "-run", "^$", "-cpu", "1", "-benchtime", f"{seconds}s", "-bench", pattern, package]
    output = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    found = re.search(rf"([\d.]+) {re.escape(unit)}", output)
    if not found:
        sys.exit(f"{name} gave no {unit}:\n{output}")
    return float(found[1])


def in_turns(*measures: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    figures = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*figures)]


def compare_with_peers(_: Path) -> None:
    plays = [lambda a=arena: benchmark("./experiments", f"BenchmarkPlay/{a}", "M-NPC-ticks/s", 4) for arena in ARENAS]
    mesa, *ours = in_turns(mesa_steps_a_second, *plays)
    print(f"Mesa's wolf-sheep: {mesa / 1e3:.0f} thousand agent steps a second")
    for arena, ticks in zip(ARENAS, ours):
        print(f"  {arena}: {ticks:.1f} million NPC-ticks a second, {1e6 * ticks / mesa:.0f} times as many")
    for size in POPULATIONS:
        deap, nanoseconds = in_turns(lambda: deap_microseconds_a_child(size), lambda: benchmark("./genome", f"BenchmarkBreed/{size}", "ns/child"))
        print(f"Breeding {size}: DEAP {deap:.1f} µs a child, genie {nanoseconds / 1e3:.2f} µs, {1e3 * deap / nanoseconds:.0f} times as fast")


def build(source: Path, genie: Path) -> Path:
    subprocess.run(["go", "build", "-o", genie, "./cmd/genie"], cwd=source, check=True)
    return genie


def execute(genie: Path, cores: list[int], *arguments: str) -> tuple[bytes, resource.struct_rusage]:
    """Runs a command on those cores only, and returns what it printed and what it used."""
    command = ["taskset", "-c", ",".join(map(str, cores)), genie, *arguments]
    with subprocess.Popen(command, cwd=genie.parent, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"genie {' '.join(arguments)} failed")
    return output, usage


def ticks_a_second(genie: Path, experiment: str, episodes: int) -> float:
    """Times a whole `genie play` on the first core, by the processor time that it takes."""
    output, usage = execute(genie, CORES[:1], "play", experiment, "--episodes", str(episodes), "--workers", "1", "--json")
    return json.loads(output)["npc_ticks"] / (usage.ru_utime + usage.ru_stime)


def at_once(*measures: Callable[[], float]) -> list[float]:
    """Programs that share a core take turns every few milliseconds, so drift slows them alike."""
    with ThreadPoolExecutor(len(measures)) as threads:
        rounds = [list(threads.map(lambda measure: measure(), measures)) for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds)]


def compare_with_release(genie: Path) -> None:
    """A file that only names the arena plays the release's own episodes; the bare preset has newer rules."""
    source = genie.parent / FIRST_RELEASE
    source.mkdir()
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x"], cwd=source, input=archive, check=True)
    released = build(source, genie.with_name("released"))
    for arena, episodes in EPISODES.items():
        file = genie.with_name(f"{arena}.yaml")
        file.write_text(f"arena: {arena}\n")
        sides = [(released, arena), (genie, file.name), (genie, arena)]
        before, same, preset = at_once(*(partial(ticks_a_second, *side, episodes) for side in sides))
        print(f"genie play {arena}, million NPC-ticks a second: {before / 1e6:.2f} in {FIRST_RELEASE}; "
              f"{same / 1e6:.2f} on its episodes, {same / before:.2f} times; {preset / 1e6:.2f} in the preset, {preset / before:.2f} times", flush=True)


def run(genie: Path, cores: list[int], *arguments: str) -> tuple[float, float]:
    """Returns the seconds and the peak megabytes of a whole run, held to those cores."""
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        _, usage = execute(genie, cores, "run", *arguments, "--out", out)
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def compare_cores(genie: Path) -> None:
    """Two separate runs, one on each core, share nothing, so they show the most that the machine can give."""

    def side_by_side(arena: str) -> float:
        with ThreadPoolExecutor(2) as threads:
            return statistics.mean(threads.map(lambda core: run(genie, [core], arena)[0], CORES))

    for arena in [*ARENAS, "town"]:
        one, two, pair = in_turns(lambda: run(genie, CORES[:1], arena)[0], lambda: run(genie, CORES, arena)[0], lambda: side_by_side(arena), rounds=5)
        print(f"genie run {arena}: {one:.2f} s on one core, {two:.2f} s on two, {one / two:.2f} times as fast; separate runs {2 * one / pair:.2f}", flush=True)


def compare_sizes(genie: Path) -> None:
    for key, small in [("population", 60), ("generations", 40), ("replicates", 1)]:
        (before, memory), (after, grown) = (run(genie, CORES, "fps", "--set", f"{key}={size}") for size in (small, 10 * small))
        print(f"{key} {small} to {10 * small}: {before:.1f} s to {after:.1f} s, {after / before:.1f} times; {memory:.0f} MB to {grown:.0f} MB")
    # Short lives make room for many generations and replicates.
    brief = ["fps", "--set", "population=10", "--set", "episodes=1", "--set", "evaluate.episodes=2"]
    for key, other, small in [("generations", "replicates=1", 1000), ("replicates", "generations=1", 100)]:
        (before, memory), (after, grown) = (run(genie, CORES, *brief, "--set", other, "--set", f"{key}={size}") for size in (small, 10 * small))
        print(f"{key} {small} to {10 * small}, of 10 genomes: {before:.1f} s to {after:.1f} s, {after / before:.1f} times; {memory:.0f} MB to {grown:.0f} MB")


def main() -> None:
    # A child's peak memory counts this process's, so Mesa loads last.
    parts = {"scaling": compare_sizes, "release": compare_with_release, "cores": compare_cores, "peers": compare_with_peers}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        genie = build(ROOT, Path(folder, "genie"))
        for name, part in parts.items():
            if name in chosen:
                part(genie)


if __name__ == "__main__":
    main()
