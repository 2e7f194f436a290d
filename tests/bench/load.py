"""Times casement-cli beside other readers. docs/performance.md gives the method."""

import argparse
import json
import multiprocessing
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.dataset
import pyarrow.orc
import pyarrow.parquet
import workloads

Timing = tuple[float, int]


def each_part(path: Path, read: Callable) -> list:
    with ThreadPoolExecutor() as threads:
        if path.suffix == ".zip":
            archive = zipfile.ZipFile(path)
            return list(threads.map(lambda member: read(archive.read(member)), archive.namelist()))
        return list(threads.map(read, sorted(path.iterdir()) if path.is_dir() else [path]))


def with_polars(path: Path) -> int:
    if path.is_dir():
        return len(pl.read_csv(path / "*", try_parse_dates=True))
    return len(pl.concat(each_part(path, lambda part: pl.read_csv(part, try_parse_dates=True))))


def with_duckdb(path: Path) -> int:
    if path.suffix == ".zip":
        raise NotImplementedError
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.execute("set enable_progress_bar = false")
    source = path / "*" if path.is_dir() else path
    return database.execute("create table loaded as select * from read_csv($1)", [str(source)]).fetchone()[0]


def with_pyarrow(path: Path, line_breaks: bool = False) -> int:
    options = pyarrow.csv.ParseOptions(newlines_in_values=line_breaks)

    def read(part: Path | bytes) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.py_buffer(part) if isinstance(part, bytes) else part, parse_options=options
        )

    return len(pa.concat_tables(each_part(path, read)))


def with_careful_pyarrow(path: Path) -> int:
    return with_pyarrow(path, line_breaks=True)


def parquet_with_pyarrow(path: Path) -> int:
    return len(pyarrow.parquet.read_table(path))


def orc_with_pyarrow(path: Path) -> int:
    return len(pyarrow.orc.read_table(path))


def with_pandas(path: Path) -> int:
    if path.suffix == ".xlsx":
        return len(pd.read_excel(path, engine="calamine"))
    return len(pd.read_sas(path, encoding="utf-8"))


PEERS = ["Polars", "DuckDB", "PyArrow", "pandas"]
TEXT_READERS = {
    "Polars": [with_polars],
    "DuckDB": [with_duckdb],
    "PyArrow": [with_pyarrow, with_careful_pyarrow],
}
TYPED_READERS = {
    ".parquet": {"PyArrow": [parquet_with_pyarrow]},
    ".orc": {"PyArrow": [orc_with_pyarrow]},
    ".sas7bdat": {"pandas": [with_pandas]},
    ".xlsx": {"pandas": [with_pandas]},
}


def time_call(read: Callable[[Path], int], path: Path) -> Timing | None:
    began = time.perf_counter()
    try:
        rows = read(path)
    except (NotImplementedError, pa.ArrowException, pl.exceptions.PolarsError, duckdb.Error):
        return None
    return time.perf_counter() - began, rows


def time_peer(ways: list[Callable[[Path], int]], path: Path, rows: int, runs: int) -> float | None:
    """The best time of the first way that gives the right number of rows."""
    for read in ways:
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
            timings = [fresh.apply(time_call, (read, path)) for _ in range(runs)]
        if all(timing and timing[1] == rows for timing in timings):
            return min(timings)[0]
    return None


def time_casement(cli: Path, path: Path, runs: int) -> Timing:
    def once() -> Timing:
        began = time.perf_counter()
        printed = subprocess.check_output([cli, "load", path, "--json"])
        return time.perf_counter() - began, json.loads(printed)["rows"]

    return min(once() for _ in range(runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths", type=Path, nargs="*", help="files or folders to time instead of the made-up ones"
    )
    parser.add_argument("--cli", type=Path, required=True)
    parser.add_argument("--data", type=Path, required=True, help="where the made-up files are kept")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()

    with tempfile.NamedTemporaryFile("w", suffix=".csv") as tiny:
        print("a,b\n1,2", file=tiny, flush=True)
        start_up = time_casement(given.cli, Path(tiny.name), 10)[0]
    print(f"Seconds. Casement's are less {start_up:.3f} for starting the program.")
    print(f"{'':22}" + "".join(f"{name:>10}" for name in ["Casement", *PEERS, "Lead"]))
    leads = []
    for path in given.paths or workloads.write_text(given.data) + workloads.write_typed(given.data):
        whole, rows = time_casement(given.cli, path, given.runs)
        readers = TYPED_READERS.get(path.suffix, TEXT_READERS)
        times = [
            whole - start_up,
            *(time_peer(readers.get(peer, []), path, rows, given.runs) for peer in PEERS),
        ]
        lead = min(filter(None, times[1:]), default=0) / times[0]
        leads += [lead] if lead > 0 and readers is TEXT_READERS else []
        cells = "".join(f"{seconds:10.3f}" if seconds else f"{'-':>10}" for seconds in times)
        print(f"{path.name:22}{cells}{lead:9.1f}x", flush=True)
    if leads:
        print(
            f"Geometric mean of the lead over the best peer on delimited text: {statistics.geometric_mean(leads):.1f}x"
        )


if __name__ == "__main__":
    main()
