"""Made-up files of about 200 MB, in the shapes that users bring."""

import gzip
import zipfile
from pathlib import Path

import numpy as np
import polars as pl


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


def write_all(folder: Path) -> list[Path]:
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
