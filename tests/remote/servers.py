"""Starts MinIO, Azurite, PostgreSQL and a Trino cluster on loopback, runs a command, and stops them.

The command finds their ports in the environment. The servers' programs must be on the PATH.
"""

import base64
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

HOST = "127.0.0.1"
USER = "casement"


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


def get(port: int, path: str) -> bytes:
    request = urllib.request.Request(f"http://{HOST}:{port}{path}", headers={"X-Trino-User": USER})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=5) as reply:
        return bytes(reply.read())


def listens(port: int) -> bool:
    socket.create_connection((HOST, port), timeout=5).close()
    return True


class Servers(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        # In Base64, as Azure wants its keys so.
        self.secret = base64.b64encode(secrets.token_bytes(30), b"xy").decode()
        self.started: list[tuple[str, subprocess.Popen[bytes], Callable[[], bool]]] = []

    def start(self, name: str, command: list[str], ready: Callable[[], bool], **variables: str) -> None:
        log = self.enter_context((self.folder / f"{name}.log").open("wb"))
        process = subprocess.Popen(
            command,
            cwd=self.folder,
            env=os.environ | variables,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        self.callback(process.wait)
        # PostgreSQL takes its other processes along on SIGQUIT.
        self.callback(process.send_signal, signal.SIGQUIT if name == "postgres" else signal.SIGKILL)
        self.started.append((name, process, ready))

    def wait(self) -> None:
        deadline = time.monotonic() + 300
        for name, process, ready in self.started:
            while True:
                try:
                    if ready():
                        break
                except OSError:
                    pass
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{name} did not start:\n{(self.folder / f'{name}.log').read_text()[-4000:]}")
                time.sleep(0.2)

    def certificate(self) -> None:
        command = f"openssl req -x509 -newkey rsa:2048 -noenc -days 2 -subj /CN={HOST} -keyout key.pem -out cert.pem"
        subprocess.run(
            [*command.split(), "-addext", f"subjectAltName=IP:{HOST}"],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def minio(self, port: int, console: int) -> None:
        self.start(
            "minio",
            f"minio server minio --certs-dir certs --address {HOST}:{port} --console-address {HOST}:{console}".split(),
            lambda: get(port, "/minio/health/ready") is not None,
            MINIO_ROOT_USER=USER,
            MINIO_ROOT_PASSWORD=self.secret,
            MINIO_UPDATE="off",
            MINIO_BROWSER="off",
            MINIO_CALLHOME_ENABLE="off",
        )

    def azurite(self, port: int) -> None:
        options = "--disableTelemetry --skipApiVersionCheck --inMemoryPersistence --silent"
        self.start(
            "azurite",
            f"azurite-blob --blobHost {HOST} --blobPort {port} {options}".split(),
            lambda: listens(port),
            AZURITE_ACCOUNTS=f"{USER}:{self.secret}",
        )

    def postgres(self, port: int) -> None:
        # It refuses to run as root, and so gets another user's number in a namespace of its own.
        plain = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
        (self.folder / "password").write_text(self.secret)
        # With a collation that orders text unlike SAS.
        setup = f"initdb -D pg -U {USER} -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
        subprocess.run(
            [*plain, *setup.split(), "--locale-provider=icu", "--icu-locale=en"],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        settings = {
            "listen_addresses": HOST,
            "port": port,
            "unix_socket_directories": "",
            "fsync": "off",
            "ssl": "on",
            "ssl_cert_file": self.folder / "cert.pem",
            "ssl_key_file": self.folder / "key.pem",
        }
        self.start(
            "postgres",
            [*plain, "postgres", "-D", "pg", *(f"--{name}={value}" for name, value in settings.items())],
            lambda: subprocess.run(f"pg_isready -q -h {HOST} -p {port}".split(), check=False).returncode == 0,
        )

    def trino(self, name: str, port: int, coordinator: int, ready: Callable[[], bool]) -> None:
        home = Path(shutil.which("trino-server") or "").parents[1] / "opt/trino-server"
        node = self.folder / name
        (node / "etc/catalog").mkdir(parents=True)
        (node / "plugin").mkdir()
        for plugin in ("tpch", "memory"):
            (node / "plugin" / plugin).symlink_to(home / "plugin" / plugin)
        (node / "etc/catalog/tpch.properties").write_text("connector.name=tpch\n")
        (node / "etc/catalog/memory.properties").write_text(
            "connector.name=memory\nmemory.max-data-per-node=400MB\n"
        )
        settings = {
            "coordinator": str(port == coordinator).lower(),
            "node.id": name,
            "node.environment": "test",
            "node.bind-ip": HOST,
            "node.internal-address": HOST,
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://{HOST}:{coordinator}",
            "plugin.dir": node / "plugin",
            "catalog.config-dir": node / "etc/catalog",
            "query.max-memory-per-node": "1400MB",
            "memory.heap-headroom-per-node": "500MB",
        }
        if port == coordinator:
            settings["node-scheduler.include-coordinator"] = "false"
        config = node / "etc/config.properties"
        config.write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
        java = "java -Xmx2G -XX:+UseG1GC -XX:-UsePerfData -Djdk.attach.allowAttachSelf=true"
        self.start(
            name,
            [*java.split(), f"-Dconfig={config}", "-cp", f"{home}/lib/*", "io.trino.server.TrinoServer"],
            ready,
        )


def main() -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    s3, console, azure, postgres, trino, worker = free_ports(6)

    def is_up(port: int) -> bool:
        return not json.loads(get(port, "/v1/info"))["starting"]

    with tempfile.TemporaryDirectory(prefix="casement-servers-") as folder, Servers(Path(folder)) as servers:
        servers.trino("coordinator", trino, trino, lambda: is_up(trino))
        servers.trino(
            "worker", worker, trino, lambda: is_up(worker) and bool(json.loads(get(trino, "/v1/node")))
        )
        servers.certificate()
        servers.minio(s3, console)
        servers.azurite(azure)
        servers.postgres(postgres)
        servers.wait()
        found = {"FOLDER": folder, "SECRET": servers.secret, "S3": s3, "ADLS": azure, "POSTGRES": postgres}
        variables = {f"SERVERS_{name}": str(value) for name, value in (found | {"TRINO": trino}).items()}
        variables["AWS_EC2_METADATA_DISABLED"] = "true"
        return subprocess.run(sys.argv[1:], env=os.environ | variables, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
