"""Works on a 10 GB zip member within a budget of 1 GB. docs/performance.md gives the method."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import measure

STEPS = {
    "load": 'loadTable caslib="in" path="huge.zip" casOut={caslib="casuser" name="t"};',
    "page": 'fetch table="t" from=200000000;',
    "filter": 'numRows table={name="t" where="billed > 100"};',
    "sort": 'fetch table="t" sortBy={"provider" "billed"} from=100000000;',
    "summary": 'summary table="t";',
    "distinct": 'distinct table="t";',
    "append": 'append source={name="t" where="units > 20"} target="t";',
    "save": 'save table="t" name="t.parquet";',
    "promote": 'promote name="t";',
}


def watch(program: subprocess.Popen, samples: list[int]) -> None:
    """Pages of mapped files are the system's to drop, so only the rest count."""
    status = Path(f"/proc/{program.pid}/status")
    while program.poll() is None and (found := re.search(r"RssAnon:\s*(\d+)", status.read_text())):
        samples.append(int(found[1]) >> 10)
        time.sleep(0.005)


def main() -> None:
    given = measure.arguments(__doc__).parse_args()
    measure.in_fresh_process("workloads", "huge_zip", given.data)
    with tempfile.TemporaryDirectory(dir=given.data) as home:
        script = Path(home, "script.sas")
        script.write_text(
            f'addCaslib name="in" path="{given.data}" activeOnAdd=false;' + "".join(STEPS.values())
        )
        environment = os.environ | {"CASEMENT_HOME": home, "CASEMENT_MEMORY_BUDGET": "1G"}
        with subprocess.Popen(
            [given.cli, "run", script, "--json"], env=environment, stdout=subprocess.PIPE
        ) as program:
            samples = [0]
            threading.Thread(target=watch, args=(program, samples)).start()
            program.stdout.readline()
            measure.print_row("Budget of 1,024 MB", "Seconds", "Peak MB")
            for name, line in zip(STEPS, program.stdout, strict=True):
                measure.print_row(name, float(json.loads(line)["seconds"]), str(max(samples)))
                del samples[:-1]


if __name__ == "__main__":
    main()
