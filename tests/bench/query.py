"""Times work on tables in memory beside Polars and DuckDB. docs/performance.md gives the method."""

import tempfile
from pathlib import Path

import duckdb
import measure
import polars as pl
import workloads

WHERE = "state = 'NY' and billed > 500 and status in ('paid', 'denied')"
MEASURES = ["claim", "units", "billed"]


def actions(out: Path) -> dict[str, str]:
    return {
        "filter_count": f'simple.numRows / table={{name="claims", where="{WHERE}"}};',
        "filter_text": """simple.numRows / table={name="tickets", where="message contains 'suntri'"};""",
        "append_where": f'table.append / source={{name="claims", where="{WHERE}"}}, target={{name="target"}};',
        "sort_all_rows": 'table.fetch / table={name="claims", orderBy={"state", "billed"}};',
        "summary": 'simple.summary / table="claims", subSet={"min", "max", "mean", "std", "nMiss"};',
        "distinct": 'simple.distinct / table="claims";',
        "group_by": """simple.summary / table={name="claims", groupBy={"state", "status", "units"}},
            inputs={"billed"}, subSet={"sum"};""",
        "save_csv": f'table.save / table="claims", caslib="out", name="{out.name}", replace=true;',
    }


def time_casement(cli: Path, data: Path, out: Path, action: str) -> float:
    """A process for each run, so that nothing is warm."""
    name = "tickets" if "tickets" in action else "claims"
    script = f"""
        table.addCaslib / name="out", path="{out.parent}";
        table.addCaslib / name="in", path="{data}";
        table.loadTable / path="{name}.csv", casOut="{name}";
        table.loadTable / path="claims.csv", importOptions={{maxRows=10}}, casOut="target";
        {action}"""
    return measure.run_script(cli, script)[-1]["seconds"]


def polars_tasks(data: Path, out: Path) -> dict:
    claims = pl.read_csv(data / "claims.csv", try_parse_dates=True)
    tickets = pl.read_csv(data / "tickets.csv")
    wanted = pl.sql_expr(WHERE)
    numbers = pl.col(MEASURES)
    statistics = [numbers.min(), numbers.max(), numbers.mean(), numbers.std(), numbers.null_count()]
    return {
        "filter_count": lambda: claims.select(wanted.sum()),
        "filter_text": lambda: tickets["message"].str.contains("suntri", literal=True).sum(),
        "append_where": lambda: claims.head(10).vstack(claims.filter(wanted)),
        "sort_all_rows": lambda: claims.select(pl.arg_sort_by("state", "billed")),
        "summary": lambda: claims.select(each.name.suffix(str(n)) for n, each in enumerate(statistics)),
        "distinct": lambda: claims.select(pl.all().n_unique()),
        "group_by": lambda: claims.group_by("state", "status", "units").agg(pl.sum("billed")),
        "save_csv": lambda: claims.write_csv(out),
    }


def duckdb_tasks(data: Path, out: Path) -> dict:
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    for name in ("claims", "tickets"):
        database.read_csv(data / f"{name}.csv").create(name)
    statistics = [f"{f}({column})" for column in MEASURES for f in ("min", "max", "avg", "stddev", "count")]
    queries = {
        "filter_count": f"select count(*) from claims where {WHERE}",
        "filter_text": "select count(*) from tickets where contains(message, 'suntri')",
        "append_where": f"create or replace table target as from claims limit 10; insert into target from claims where {WHERE}",
        "sort_all_rows": "create or replace table sorted as select rowid from claims order by state, billed",
        "summary": f"select {', '.join(statistics)} from claims",
        "distinct": "select count(distinct columns(*)) from claims",
        "group_by": "select state, status, units, sum(billed) from claims group by all",
        "save_csv": f"copy claims to '{out}'",
    }
    return {task: lambda sql=sql: database.execute(sql).fetchall() for task, sql in queries.items()}


def main() -> None:
    given = measure.arguments(__doc__).parse_args()
    workloads.usual(given.data)
    with tempfile.TemporaryDirectory(dir=given.data) as folder:
        out = Path(folder) / "saved.csv"
        peers = [polars_tasks(given.data, out), duckdb_tasks(given.data, out)]
        measure.print_row("In memory", "Casement", "Polars", "DuckDB", "Lead")
        leads = []
        for task, action in actions(out).items():
            ours = min(time_casement(given.cli, given.data, out, action) for _ in range(given.runs))
            theirs = [min(measure.timed(peer[task]).seconds for _ in range(given.runs)) for peer in peers]
            leads.append(min(theirs) / ours)
            measure.print_row(task, *(f"{seconds:.4f}" for seconds in [ours, *theirs]), f"{leads[-1]:.1f}x")
        measure.print_leads(leads)


if __name__ == "__main__":
    main()
