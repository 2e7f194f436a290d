"""How the benchmarks run casement-cli and the peers. This process stays small, as children inherit its peak."""

import argparse
import json
import multiprocessing
import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(order=True)
class Run:
    seconds: float
    megabytes: float
    cpu_seconds: float
    result: Any


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--cli", type=Path, required=True)
    parser.add_argument("--data", type=Path, required=True, help="where the made-up files are kept")
    parser.add_argument("--runs", type=int, default=5)
    return parser


def run_program(command: list, script: str = "") -> Run:
    """The result is what it printed."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        child.stdin.write(script)
        child.stdin.close()
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime, printed)


def run_script(cli: Path, script: str) -> list[dict]:
    return [json.loads(line) for line in run_program([cli, "run", "-", "--json"], script).result.splitlines()]


def timed(work: Callable[[], Any]) -> Run:
    began = time.perf_counter()
    result = work()
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, 0, result)


def _call(module: str, function: str, *given: object) -> object:
    return getattr(__import__(module), function)(*given)


def in_fresh_process(module: str, function: str, *given: object) -> object:
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        return fresh.apply(_call, (module, function, *given))


def print_row(name: str, *cells: str | float | None) -> None:
    spelled = [f"{cell:.3f}" if isinstance(cell, float) else cell or "-" for cell in cells]
    print(f"{name:24}" + "".join(f"{cell:>10}" for cell in spelled), flush=True)


def print_leads(leads: list[float]) -> None:
    if leads:
        print(f"Geometric mean {statistics.geometric_mean(leads):.2f}x, least {min(leads):.2f}x\n")
