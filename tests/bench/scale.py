"""Times each action, writer and reader at three sizes. docs/performance.md gives the method."""

import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import measure

SIZES = [1000, 4_000_000, 40_000_000]
SUFFIXES = ["csv", "csv.gz", "zip", "parquet", "arrow", "orc", "xpt", "dta", "sav", "xlsx"]
WHERE = "state = 'NY' and billed > 500"

ACTIONS = {
    "fetch": 'fetch table="t";',
    "numRows": f'numRows table={{name="t" where="{WHERE}"}};',
    "sort": 'fetch table="t" sortBy={"provider" "billed"};',
    "summary": 'summary table="t";',
    "distinct": 'distinct table="t";',
    "freq": 'freq table="t" inputs="provider";',
    "groupBy": 'groupBy table="t" inputs={"served" "state"} aggregates={{statistic="mean" name="billed"}};',
    "crossTab": 'crossTab table="t" row="provider" col="state";',
    "copyTable": f'copyTable table={{name="t" where="{WHERE}"}} casOut="c";',
    "append": f'append source={{name="t" where="{WHERE}"}} target="c";',
    "join": 'join leftTable="t" rightTable="c" keys="claim" casOut="j";',
    "compute": 'copyTable table={name="t" computedVarsProgram="each = billed / units;"} casOut="k";',
    "alterTable": 'alterTable name="k" columns={{name="units" newType="double"}};',
    "update": f'update table={{name="k" where="{WHERE}"}} set={{{{var="billed" value="billed * 2"}}}};',
    "deleteRows": f'deleteRows table={{name="k" where="{WHERE}"}};',
    "undo": "undo;",
    "tableInfo": "tableInfo;",
    "columnInfo": 'columnInfo table="t";',
    "promote": 'promote name="t";',
    "dropTable": 'dropTable name="t";',
}


def saving(suffix: str, rows: int) -> str:
    # A sheet holds about a million rows.
    part = f'where="claim < {10_000_000 + max(1000, rows // 40)}"' if suffix == "xlsx" else ""
    return f'save table={{name="t" {part}}} caslib="out" name="t.{suffix}" replace=true;'


def time_all(program: Path, source: Path, rows: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory(dir=source.parent) as folder:
        start = [
            f'addCaslib name="in" path="{source.parent}" activeOnAdd=false;',
            f'addCaslib name="out" path="{folder}" activeOnAdd=false;',
        ]
        load = f'loadTable caslib="in" path="{source.name}" casOut={{caslib="casuser" name="t"}};'

        def run(steps: dict[str, str], *first: str) -> dict[str, float]:
            """The best of up to three runs, as fresh memory can be slow to come by."""
            best = dict.fromkeys(steps, math.inf)
            began = time.monotonic()
            for _ in range(3):
                with tempfile.TemporaryDirectory(dir=folder) as os.environ["CASEMENT_HOME"]:
                    results = measure.run_script(program, "\n".join([*start, *first, *steps.values()]))
                for name, result in zip(steps, results[-len(steps) :], strict=True):
                    best[name] = min(best[name], result["seconds"])
                if program.name != "casement-cli" or time.monotonic() - began > 5 * len(steps):
                    break
            return best

        times = run(ACTIONS, load)
        for suffix in [*SUFFIXES, "sas7bdat"]:
            if suffix == "sas7bdat":
                converter = Path(sys.executable).with_name("readstat")
                subprocess.run(
                    [converter, "t.dta", "t.sas7bdat"], cwd=folder, check=True, capture_output=True
                )
            else:
                times |= run({f"save {suffix}": saving(suffix, rows)}, load)
            times |= run({f"load {suffix}": f'loadTable caslib="out" path="t.{suffix}";'})
            if suffix != "dta":
                Path(folder, f"t.{suffix}").unlink()
        return times


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("--sizes", type=int, nargs=3, default=SIZES, help="the last is ten times the second")
    parser.add_argument("--no-window", action="store_true")
    given = parser.parse_args()
    sources = {
        rows: measure.in_fresh_process("workloads", "claims_of", given.data, rows) for rows in given.sizes
    }
    columns = [time_all(given.cli, source, rows) for rows, source in sources.items()]
    in_window = [] if given.no_window else given.sizes[::2]
    columns += [time_all(given.cli.with_name("bench-ui"), sources[rows], rows) for rows in in_window]
    print("Seconds on the command line, their growth for ten times the rows, and seconds in the window.")
    measure.print_row("Rows", *map(str, given.sizes), "Growth", *map(str, in_window))
    for name in columns[0]:
        times = [float(column[name]) for column in columns]
        measure.print_row(name, *times[:3], f"{times[2] / times[1]:.1f}x", *times[3:])
    print()


if __name__ == "__main__":
    main()
