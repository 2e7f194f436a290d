"""Made-up files, in the shapes that users bring."""

import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.orc
import pyarrow.parquet


def drawn(rng: np.random.Generator, values: list[str], rows: int) -> pl.Series:
    return pl.Series(values)[rng.integers(len(values), size=rows)]


def claims(rng: np.random.Generator, rows: int = 3_500_000) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "claim": np.arange(rows) + 10_000_000,
            "served": pl.Series(rng.integers(18_000, 20_500, rows)).cast(pl.Date),
            "state": drawn(rng, ["NY", "NJ", "CT", "PA", "MA", "VT"], rows),
            "provider": drawn(rng, [f"Clinic {n}" for n in range(400)], rows),
            "units": rng.integers(1, 30, rows),
            "billed": rng.gamma(2, 300, rows).round(2),
            "status": drawn(rng, ["paid", "denied", "pending"], rows),
        }
    )


def sensors(rng: np.random.Generator, rows: int = 2_500_000) -> pl.DataFrame:
    level = pl.Series(rng.normal(4, 1, rows).round(3))
    return pl.DataFrame(
        {
            "at": pl.Series(np.cumsum(rng.integers(1, 9000, rows)) + 1_700_000_000_000).cast(
                pl.Datetime("ms")
            ),
            "device": rng.integers(5000, size=rows),
            "x": rng.normal(0, 50, rows),
            "y": rng.normal(0, 50, rows),
            "level": level.scatter(np.flatnonzero(rng.random(rows) < 0.4), None),
        }
    )


def tickets(rng: np.random.Generator, rows: int = 1_000_000) -> pl.DataFrame:
    syllables = ["ka", "lo", "mé", "tri", "sun", "da", "ver", "ni", "pol", "es"]
    words = ["".join(rng.choice(syllables, rng.integers(1, 4))) for _ in range(5000)]
    words += ["and,", "so,", '"this"', "\n"] * 25
    parts = pl.DataFrame({str(n): drawn(rng, words, rows) for n in range(28)})
    return pl.DataFrame(
        {
            "ticket": pl.Series([f"T-{n:012x}" for n in rng.integers(2**48, size=rows)]),
            "priority": rng.integers(1, 5, rows),
            "message": parts.select(pl.concat_str(pl.all(), separator=" ")).to_series(),
        }
    )


def survey(rng: np.random.Generator, rows: int = 70_000) -> pl.DataFrame:
    return pl.DataFrame(
        {f"q{n}": rng.integers(1, 100, rows) if n % 4 else rng.random(rows).round(2) for n in range(800)}
    )


def write_text(folder: Path) -> list[Path]:
    """Writes the files that are not there yet, and returns the paths of all."""
    paths = []
    for shape in (claims, sensors, tickets, survey):
        plain = folder / f"{shape.__name__}.csv"
        packed = plain.with_suffix(".csv.gz")
        paths += [plain, packed]
        if not packed.exists():
            shape(np.random.default_rng(7)).write_csv(plain)
            packed.write_bytes(gzip.compress(plain.read_bytes(), 6))
    archive = folder / "claims.zip"
    if not archive.exists():
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
            for number, part in enumerate(claims(np.random.default_rng(7)).iter_slices(300_000)):
                members.writestr(f"month{number:02}.csv", part.write_csv())
    return [*paths, archive]


def write_sas(frame: pl.DataFrame, path: Path) -> None:
    """ReadStat's converter is the only free writer of SAS7BDAT."""
    stata = path.with_suffix(".dta")
    frame.to_pandas().to_stata(stata, write_index=False, version=118, convert_dates={"served": "td"})
    subprocess.run([Path(sys.executable).with_name("readstat"), stata, path], check=True, capture_output=True)
    stata.unlink()


def write_typed(folder: Path) -> list[Path]:
    writers = {
        "claims.parquet": lambda rng, path: pyarrow.parquet.write_table(
            as_arrow(claims(rng, 10_000_000)), path
        ),
        "sensors.parquet": lambda rng, path: pyarrow.parquet.write_table(
            as_arrow(sensors(rng, 10_000_000)), path
        ),
        "tickets.parquet": lambda rng, path: pyarrow.parquet.write_table(as_arrow(tickets(rng)), path),
        "claims.orc": lambda rng, path: pyarrow.orc.write_table(as_arrow(claims(rng, 10_000_000)), path),
        "claims.sas7bdat": lambda rng, path: write_sas(claims(rng, 2_000_000), path),
        "claims.xlsx": lambda rng, path: claims(rng, 300_000).write_excel(path),
    }
    for name, write in writers.items():
        if not (folder / name).exists():
            write(np.random.default_rng(7), folder / name)
    return [folder / name for name in writers]


def as_arrow(frame: pl.DataFrame) -> pyarrow.Table:
    table = frame.to_arrow()
    plain = [
        field.with_type(pyarrow.string()) if "string" in str(field.type) else field for field in table.schema
    ]
    return table.cast(pyarrow.schema(plain))
