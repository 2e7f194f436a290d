"""The peers' ways to load a file. Each imports only its own library, so that peak memory is its own."""

import importlib
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import measure

PEERS = ["Polars", "DuckDB", "PyArrow", "pandas"]

# Casement finds these out for itself. The peers are told.
SEMICOLONS = "semicolons"
ENCODINGS = {"utf16": "utf-16", "cp1252": "cp1252"}


def each_part(path: Path, read: Callable) -> list:
    with ThreadPoolExecutor() as threads:
        if path.suffix == ".zip":
            archive = zipfile.ZipFile(path)
            return list(threads.map(lambda member: read(archive.read(member)), archive.namelist()))
        return list(threads.map(read, sorted(path.iterdir()) if path.is_dir() else [path]))


def with_polars(path: Path) -> int:
    import polars as pl

    options = {"try_parse_dates": True, "encoding": ENCODINGS.get(path.stem, "utf8")}
    if path.stem == SEMICOLONS:
        options |= {"separator": ";", "decimal_comma": True}
    if path.is_dir():
        return len(pl.read_csv(path / "*", **options))
    return len(pl.concat(each_part(path, lambda part: pl.read_csv(part, **options))))


def with_duckdb(path: Path) -> int:
    import duckdb

    told = {
        SEMICOLONS: ", delim=';', decimal_separator=','",
        "utf16": ", encoding='utf-16'",
        "cp1252": ", encoding='latin-1'",
    }.get(path.stem, "")
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.execute("set enable_progress_bar = false")
    source = path / "*" if path.is_dir() else path
    return database.execute(f"create table loaded as from read_csv($1{told})", [str(source)]).fetchone()[0]


def with_pyarrow(path: Path, line_breaks: bool = False) -> int:
    import pyarrow as pa
    from pyarrow import csv

    delimiter, mark = ";," if path.stem == SEMICOLONS else ",."
    options = (
        csv.ReadOptions(encoding=ENCODINGS.get(path.stem, "utf8")),
        csv.ParseOptions(delimiter=delimiter, newlines_in_values=line_breaks),
        csv.ConvertOptions(decimal_point=mark),
    )
    parts = each_part(
        path, lambda part: csv.read_csv(pa.py_buffer(part) if isinstance(part, bytes) else part, *options)
    )
    return len(pa.concat_tables(parts))


def with_pandas(path: Path) -> int:
    import pandas as pd

    if path.suffix == ".xlsx":
        return len(pd.read_excel(path, engine="calamine"))
    return len(pd.read_sas(path, encoding="utf-8"))


def with_module(name: str) -> Callable[[Path], int]:
    return lambda path: len(importlib.import_module(name).read_table(path))


def ways(peer: str, path: Path) -> list[tuple[str, Callable[[Path], int]]]:
    """The module to import beforehand, and the call to time. A later way is slower and more careful."""
    by_type = {
        ".parquet": {"PyArrow": [("pyarrow.dataset", with_module("pyarrow.parquet"))]},
        ".orc": {"PyArrow": [("pyarrow.orc", with_module("pyarrow.orc"))]},
        ".sas7bdat": {"pandas": [("pandas", with_pandas)]},
        ".xlsx": {"pandas": [("pandas", with_pandas)]},
    }
    for_text = {
        "Polars": [("polars", with_polars)],
        "DuckDB": [("duckdb", with_duckdb)] if path.suffix != ".zip" else [],
        "PyArrow": [("pyarrow.csv", with_pyarrow), ("pyarrow.csv", lambda path: with_pyarrow(path, True))],
    }
    return by_type.get(path.suffix, for_text).get(peer, [])


def time_read(peer: str, way: int, path: Path) -> measure.Run | None:
    module, read = ways(peer, path)[way]
    importlib.import_module(module)
    try:
        return measure.timed(lambda: read(path))
    except Exception:  # noqa: BLE001 - each library refuses a file in its own way
        return None
