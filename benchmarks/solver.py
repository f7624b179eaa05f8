"""How many random deals the solver decides on one core, and how long its lines are.

python -m benchmarks.solver [VARIANT ...] [--deals N] [--also FILE]
"""

import argparse
import json
import resource
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path
from statistics import median

from games.catalogue.aces_up.solver.board import Terms
from games.catalogue.aces_up.solver.driver import Searcher
from games.catalogue.aces_up.solver.encoding import encode
from games.catalogue.aces_up.solver.kernels import EXHAUSTED
from games.deals.shuffle import shuffled
from games.engine import VARIANTS, Position, Verdict, deal
from games.solver import solve
from games.solver.search import Budget


def budget(variant: str) -> float:
    return 10 if variant == "spider-4" else 1


def deals(variant: str, options: argparse.Namespace) -> list[tuple[str, str]]:
    """Decks, each with its verdict if that is known."""
    seeds = range(options.first_seed, options.first_seed + options.deals)
    found = [(shuffled(VARIANTS[variant], f"benchmark {seed}"), "unknown") for seed in seeds]
    cases = map(json.loads, options.also.read_text().splitlines() if options.also else [])
    return found + [(case["deck"], case["verdict"]) for case in cases if case["variant"] == variant]


def report(name: str, results: list[tuple[str, int, float]]) -> None:
    verdicts = Counter(verdict for verdict, _, _ in results)
    lines = [moves for verdict, moves, _ in results if verdict == Verdict.WINNABLE] or [0]
    times = [ms for _, _, ms in results]
    print(
        f"{name:11} {len(results):4} deals, {1 - verdicts[Verdict.UNKNOWN] / len(results):6.1%} decided,"
        f" {verdicts[Verdict.WINNABLE] / len(results):6.1%} won, median line {median(lines):5.1f},"
        f" median {median(times):4.0f} ms, longest {max(times):5.0f} ms",
        flush=True,
    )


def fc_solve(position: Position) -> tuple[str, int, float]:
    """Debian's freecell-solver-bin, moving runs as we do. Its time includes starting the process."""
    board = "".join(" ".join(position[column]) + "\n" for column in position.named("t"))
    started = time.monotonic()
    try:
        command = ["fc-solve", "-l", "lg", "-m"]
        said = subprocess.run(command, input=board, capture_output=True, text=True, timeout=1).stdout
    except subprocess.TimeoutExpired:
        said = ""
    verdict = "winnable" if "is solveable" in said else "lost" if "could not solve" in said else "unknown"
    return verdict, said.count("Move "), (time.monotonic() - started) * 1000


def has_a_forced_win(position: Position) -> bool:
    """In Aces Up, with every card sent home at once, and time to try everything."""
    start = encode(position)
    outcome, _ = Searcher(start, Budget(600)).run(Terms(start.last_deal, start.aces, patient=0, ghosts=0))
    return outcome != EXHAUSTED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=200, help="seeded deals for each variant")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--also", type=Path, help="more deals: JSON Lines with variant, deck and verdict")
    parser.add_argument("--cpu-time", action="store_true", help="budget in processor time, for a busy machine")
    options = parser.parse_args()
    for variant in options.variants:
        results, rival = [], []
        for deck, known in deals(variant, options):
            position = deal(VARIANTS[variant], deck.split())
            solution = solve(position, budget(variant), time.process_time if options.cpu_time else time.monotonic)
            if {known, solution.verdict} == {Verdict.WINNABLE, Verdict.LOST}:
                raise SystemExit(f"Wrong verdict, {solution.verdict}, on {variant} {deck}")
            if variant == "aces-up" and solution.verdict != Verdict.WINNABLE and has_a_forced_win(position):
                print(f"missed a win with forced discards: {deck}")
            results.append((str(solution.verdict), len(solution.line), float(solution.ms)))
            if variant == "freecell" and shutil.which("fc-solve"):
                rival.append(fc_solve(position))
        report(variant, results)
        if rival:
            report("  fc-solve", rival)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
