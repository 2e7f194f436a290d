"""Made-up files, in the shapes that users bring."""

import gzip
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.orc
import pyarrow.parquet

Shape = Callable[[np.random.Generator], pl.DataFrame]
Writer = Callable[[np.random.Generator, Path], object]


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


def visits(rng: np.random.Generator, rows: int = 1_500_000) -> pl.DataFrame:
    parts = pl.DataFrame({"page": rng.integers(10**9, size=rows), "user": rng.integers(10**6, size=rows)})
    return parts.select(
        url=pl.format("https://example.com/catalogue/item/{}?visitor={}", "page", "user"),
        referrer=pl.format("https://example.org/search/{}", "user"),
        status=pl.col("page") % 5 * 100,
    )


def places(rng: np.random.Generator, rows: int = 2_500_000) -> pl.DataFrame:
    """Thousands of distinct values in each text column."""
    kinds = {
        "town": ("Sainte-Hélène ", 20_000),
        "street": ("Königstraße am Park ", 8000),
        "shop": ("S", 3000),
    }
    names = {
        name: drawn(rng, [f"{start}{n}" for n in range(count)], rows)
        for name, (start, count) in kinds.items()
    }
    return pl.DataFrame(names | {"price": rng.gamma(2, 30, rows).round(2)})


def physics(rng: np.random.Generator, rows: int = 1_500_000) -> pl.DataFrame:
    return pl.DataFrame({f"f{n}": rng.normal(size=rows) * 10.0 ** (-9 * (n % 2)) for n in range(6)})


def events(rng: np.random.Generator, rows: int = 2_000_000) -> pl.DataFrame:
    moments = rng.integers(1_500_000_000_000, 1_800_000_000_000, (3, rows))
    return pl.DataFrame({f"t{n}": pl.Series(each).cast(pl.Datetime("ms")) for n, each in enumerate(moments)})


def sparse(rng: np.random.Generator) -> pl.DataFrame:
    whole = claims(rng, 5_000_000)
    return whole.with_columns(
        column.scatter(np.flatnonzero(rng.random(len(whole)) < 0.5), None) for column in whole.drop("claim")
    )


def written(folder: Path, writers: dict[str, Writer]) -> list[Path]:
    """Writes the files that are not there yet, and returns the paths of all."""
    for name, write in writers.items():
        if not (folder / name).exists():
            write(np.random.default_rng(7), folder / name)
    return [folder / name for name in writers]


def as_csv(shape: Shape, encoding: str = "utf-8", **options: str | bool) -> Writer:
    return lambda rng, path: path.write_bytes(shape(rng).write_csv(**options).encode(encoding))


def gzipped(_: np.random.Generator, path: Path) -> None:
    path.write_bytes(gzip.compress(path.with_suffix("").read_bytes(), 6))


def bgzipped(rng: np.random.Generator, path: Path) -> None:
    """Gzip members of 64 KB that each state their size."""
    text = claims(rng).write_csv().encode()
    with path.open("wb") as out:
        for start in [*range(0, len(text), 65_280), len(text)]:
            body = gzip.compress(text[start : start + 65_280], 6)[10:]
            out.write(
                b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0"
                + (len(body) + 17).to_bytes(2, "little")
                + body
            )


def in_parts(rows_each: int, rows: int = 3_500_000) -> Writer:
    def write(rng: np.random.Generator, path: Path) -> None:
        parts = {
            f"part{n:05}.csv": part.write_csv()
            for n, part in enumerate(claims(rng, rows).iter_slices(rows_each))
        }
        if path.suffix == ".zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as members:
                for name, text in parts.items():
                    members.writestr(name, text)
        else:
            path.mkdir()
            for name, text in parts.items():
                (path / name).write_text(text)

    return write


def usual(folder: Path) -> list[Path]:
    writers = {}
    for shape in (claims, sensors, tickets, survey):
        writers |= {f"{shape.__name__}.csv": as_csv(shape), f"{shape.__name__}.csv.gz": gzipped}
    return written(folder, writers | {"claims.zip": in_parts(300_000), "claims_folder": in_parts(1750)})


def awkward(folder: Path) -> list[Path]:
    writers = {
        "crlf.csv": as_csv(claims, line_terminator="\r\n"),
        "quoted.csv": as_csv(claims, quote_style="non_numeric"),
        "distinct.csv": as_csv(places),
        "urls.csv": as_csv(visits),
        "doubles.csv": as_csv(physics),
        "milliseconds.csv": as_csv(events),
        "half_empty.csv": as_csv(sparse),
        "semicolons.csv": as_csv(claims, separator=";", decimal_comma=True),
        "utf16.csv": as_csv(places, "utf-16"),
        "cp1252.csv": as_csv(places, "cp1252"),
        "tiny_members.zip": in_parts(50, 500_000),
        "bgzip.csv.gz": bgzipped,
    }
    return written(folder, writers)


def surprises(folder: Path) -> list[Path]:
    def with_row(row: str, share: float) -> Writer:
        def write(rng: np.random.Generator, path: Path) -> None:
            text = claims(rng).write_csv()
            at = text.rindex("\n", 0, int(len(text) * share)) + 1
            path.write_text(text[:at] + row + "\n" + text[at:])

        return write

    writers = {
        "claims.csv": as_csv(claims),
        "late_double.csv": with_row("1,2024-01-01,NY,Clinic 1,1.5,2.5,paid", 1),
        "late_text.csv": with_row("1,2024-01-01,NY,Clinic 1,1,unknown,paid", 1),
        "stray_quote.csv": with_row('1,2024-01-01,NY,"Clinic 1,1,2.5,paid', 0.01),
    }
    return written(folder, writers | {f"{name}.gz": gzipped for name in writers})


def write_sas(frame: pl.DataFrame, path: Path) -> None:
    """ReadStat's converter is the only free writer of SAS7BDAT."""
    stata = path.with_suffix(".dta")
    frame.to_pandas().to_stata(stata, write_index=False, version=118, convert_dates={"served": "td"})
    subprocess.run([Path(sys.executable).with_name("readstat"), stata, path], check=True, capture_output=True)
    stata.unlink()


def typed(folder: Path) -> list[Path]:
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
    return written(folder, writers)


def as_arrow(frame: pl.DataFrame) -> pyarrow.Table:
    table = frame.to_arrow()
    plain = [
        field.with_type(pyarrow.string()) if "string" in str(field.type) else field for field in table.schema
    ]
    return table.cast(pyarrow.schema(plain))


def claims_of(folder: Path, rows: int) -> Path:
    return written(folder, {f"claims{rows}.csv": lambda rng, path: claims(rng, rows).write_csv(path)})[0]


def huge_zip(folder: Path) -> Path:
    """One member of 10 GB."""

    def write(rng: np.random.Generator, path: Path) -> None:
        with (
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("claims.csv", "w", force_zip64=True) as member,
        ):
            part = claims(rng)
            size = rows = 0
            while size < 10**10:
                text = part.with_columns(pl.col("claim") + rows).write_csv(include_header=rows == 0)
                size += member.write(text.encode())
                rows += len(part)

    return written(folder, {"huge.zip": write})[0]
