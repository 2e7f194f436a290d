"""Times loading beside other readers. docs/performance.md gives the method."""

import json
import sys
import tempfile
from pathlib import Path

import measure
import readers
from measure import Run, print_row

SETS = ["usual", "awkward", "typed", "surprises"]


def time_peer(peer: str, path: Path, rows: int, runs: int) -> Run | None:
    """The best run of the first way that gives the right number of rows. A slow peer gets fewer runs."""
    for way in range(len(readers.ways(peer, path))):
        done: list[Run] = []
        while len(done) < runs and sum(run.seconds for run in done) < 3:
            run = measure.in_fresh_process("readers", "time_read", peer, way, path)
            if not run or run.result != rows:
                break
            done.append(run)
        if done:
            return min(done)
    return None


class Bench:
    def __init__(self, cli: Path, runs: int) -> None:
        self.cli = cli
        self.runs = runs
        self.start_up = 0.0
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as tiny:
            print("a,b\n1,2", file=tiny, flush=True)
            self.start_up = min(self.load(Path(tiny.name)) for _ in range(3)).seconds
        print(f"Seconds. Casement's are less {self.start_up:.3f} for starting the program.")
        print(
            "Peak is Casement's memory in MB, Table the size of what it loaded, and Leanest the least of any peer.\n"
        )

    def load(self, path: Path) -> Run:
        best = min(measure.run_program([self.cli, "load", path, "--json"]) for _ in range(self.runs))
        best.seconds -= self.start_up
        best.result = json.loads(best.result)
        return best

    def race(self, title: str, paths: list[Path]) -> None:
        print_row(title, "Casement", *readers.PEERS, "Lead", "Peak", "Table", "Leanest")
        leads = []
        for path in paths:
            ours = self.load(path)
            theirs = [time_peer(peer, path, ours.result["rows"], self.runs) for peer in readers.PEERS]
            able = [run for run in theirs if run]
            leads += [min(able).seconds / ours.seconds] if able else []
            print_row(
                path.name,
                *(run and run.seconds for run in [ours, *theirs]),
                f"{leads[-1]:.1f}x" if able else None,
                f"{ours.megabytes:.0f}",
                f"{ours.result['bytes'] / 2**20:.0f}",
                f"{min(run.megabytes for run in able):.0f}" if able else None,
            )
        measure.print_leads(leads)

    def inflate(self, paths: list[Path]) -> None:
        """One thread has to inflate a gzip from end to end, and two cores have to share all the work."""
        print_row("Gzip", "Casement", "igzip", "CPU / 2", "Ratio")
        igzip = Path(sys.executable).with_name("igzip")
        for path in paths:
            ours = self.load(path)
            alone = min(measure.run_program([igzip, "-t", path]) for _ in range(self.runs)).seconds
            shared = (ours.cpu_seconds - self.start_up) / 2
            print_row(path.name, ours.seconds, alone, shared, f"{ours.seconds / max(alone, shared):.2f}")
        print()

    def surprise(self, paths: list[Path]) -> None:
        """Each file is compared with the clean one that ends in the same way."""
        print_row("One odd cell", "Casement", "Ratio")
        clean: dict[str, float] = {}
        for path in paths:
            seconds = self.load(path).seconds
            print_row(path.name, seconds, f"{seconds / clean.setdefault(path.suffix, seconds):.2f}")
        print()


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument(
        "what", nargs="*", default=SETS, help=f"some of {SETS}, or your own files and folders"
    )
    given = parser.parse_args()
    bench = Bench(given.cli, given.runs)
    if own := [Path(what) for what in given.what if what not in SETS]:
        bench.race("File", own)
        bench.inflate([path for path in own if path.suffix == ".gz"])
    for name in (what for what in given.what if what in SETS):
        paths = measure.in_fresh_process("workloads", name, given.data)
        if name == "surprises":
            bench.surprise(paths)
        else:
            bench.race(name.capitalize(), paths)
        if name == "usual":
            bench.inflate([path for path in paths if path.suffix == ".gz"])


if __name__ == "__main__":
    main()
