"""Loads one table from S3, PostgreSQL and SQLite on this machine, beside the peers. Runs inside servers.py."""

import io
import os
import sqlite3
import subprocess
import tempfile

import measure

ROWS = 2_000_000
SECRET = os.environ["SERVERS_SECRET"]
S3 = f"127.0.0.1:{os.environ['SERVERS_S3']}"
POSTGRES = f"127.0.0.1:{os.environ['SERVERS_POSTGRES']}"


def bucket() -> object:
    from pyarrow import fs

    return fs.S3FileSystem(
        access_key="casement",
        secret_key=SECRET,
        endpoint_override=f"http://{S3}",
        region="us-east-1",
        allow_bucket_creation=True,
    )


def make_bucket() -> None:
    bucket().create_dir("bench")


def with_polars(source: str, name: str, file: str) -> measure.Run:
    import polars as pl

    if source == "s3":
        keys = {"aws_access_key_id": "casement", "aws_secret_access_key": SECRET, "aws_region": "us-east-1"}
        given = {"storage_options": keys | {"aws_endpoint_url": f"http://{S3}"}, "credential_provider": None}
        if name.endswith(".parquet"):
            return measure.timed(lambda: len(pl.scan_parquet(f"s3://bench/{name}", **given).collect()))
        return measure.timed(
            lambda: len(pl.scan_csv(f"s3://bench/{name}", try_parse_dates=True, **given).collect())
        )
    if source == "sqlite":
        return measure.timed(lambda: len(pl.read_database(f"select * from {name}", sqlite3.connect(file))))
    return measure.timed(lambda: len(pl.read_csv(copied(name), try_parse_dates=True)))


def with_pyarrow(source: str, name: str, file: str) -> measure.Run:
    import pandas
    from pyarrow import csv, parquet

    if source == "sqlite":
        return measure.timed(lambda: len(pandas.read_sql(f"select * from {name}", sqlite3.connect(file))))
    if source == "postgres":
        return measure.timed(lambda: len(csv.read_csv(io.BytesIO(copied(name)))))
    store = bucket()
    if name.endswith(".parquet"):
        return measure.timed(lambda: len(parquet.read_table(f"bench/{name}", filesystem=store)))
    return measure.timed(lambda: len(csv.read_csv(store.open_input_stream(f"bench/{name}"))))


def copied(table: str) -> bytes:
    address = f"postgresql://casement:{SECRET}@{POSTGRES}/postgres?sslmode=disable"
    command = ["psql", address, "--command", f"copy {table} to stdout (format csv, header)"]
    return subprocess.run(command, check=True, capture_output=True).stdout


def main() -> None:
    options = measure.arguments(__doc__).parse_args()
    claims = measure.in_fresh_process("workloads", "claims_of", options.data, ROWS)
    measure.in_fresh_process("remote", "make_bucket")
    with tempfile.TemporaryDirectory() as home:
        os.environ["CASEMENT_HOME"] = home
        file = f"{home}/bench.db"
        caslibs = f"""
            addCaslib name="s3" dataSource={{srcType="s3" endpoint="{S3}" bucket="bench"
                accessKeyId="casement" secretAccessKey="{SECRET}"}};
            addCaslib name="postgres" dataSource={{srcType="postgres" server="{POSTGRES}" database="postgres"
                username="casement" password="{SECRET}"}};
            addCaslib name="sqlite" dataSource="sqlite" path="{file}" createDirectory=true;
            addCaslib name="data" path="{claims.parent}";"""
        measure.print_row("Source", "Save", "Load", "Polars", "PyArrow", "Lead")
        files = [("s3", f"claims.{suffix}") for suffix in ("csv", "csv.gz", "parquet")]
        for source, name in [*files, ("postgres", "claims"), ("sqlite", "claims")]:
            save = (
                f'loadTable path="{claims.name}" casOut="t"; save table="t" caslib="{source}" name="{name}";'
            )
            saved = measure.run_script(options.cli, caslibs + save)[-1]["seconds"]
            load = f'{caslibs} loadTable caslib="{source}" path="{name}";'
            ours = min(measure.run_script(options.cli, load)[-1]["seconds"] for _ in range(options.runs))
            peers = [
                min(measure.in_fresh_process("remote", peer, source, name, file) for _ in range(options.runs))
                for peer in ("with_polars", "with_pyarrow")
            ]
            assert all(peer.result == ROWS for peer in peers)
            times = [peer.seconds for peer in peers]
            measure.print_row(f"{source} {name}", saved, ours, *times, f"{min(times) / ours:.1f}x")


if __name__ == "__main__":
    main()
