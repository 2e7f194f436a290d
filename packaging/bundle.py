"""Adds to an installed tree the libraries and Qt plugins that it needs, with their licence notices.

Usage: bundle.py CONDA_ENVIRONMENT INSTALLED_TREE
"""

import json
import re
import subprocess
import sys
from pathlib import Path

PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqwayland.so",
    "wayland-shell-integration/libxdg-shell.so",
    "wayland-decoration-client/libbradient.so",
    "platformthemes/libqxdgdesktopportal.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "iconengines/libqsvgicon.so",
    *(f"imageformats/libq{name}.so" for name in ("gif", "ico", "jpeg", "svg", "tiff", "webp")),
    "tls/libqopensslbackend.so",
]

# Compiled into the programs, and so in no library.
HEADER_ONLY = ["fast_float"]

# Its licence asks for this, and its package has no text.
FREETYPE_CREDIT = (
    "\nThis software is based in part on the work of the FreeType Team (https://freetype.org).\n"
)

# The libraries hold paths into their environment. Data is found in the system's places instead. Code is not,
# as it would be for other versions.
SYSTEM_PLACES = {
    b"/ssl/cacert.pem": b"/etc/ssl/certs/ca-certificates.crt",
    b"/ssl": b"/etc/ssl",
    b"/etc": b"/etc",
    b"/var": b"/var",
    b"/usr": b"/usr",
    b"/share": b"/usr/share",
    b"": b"/usr/lib/casement",
}


def libraries_of(binaries: list[Path], environment: Path) -> dict[str, Path]:
    """Those of the environment, by the names under which they are loaded."""
    listing = subprocess.run(["ldd", *binaries], check=True, capture_output=True, text=True).stdout
    if missing := re.findall(r"(\S+) => not found", listing):
        sys.exit(f"bundle: not found: {', '.join(missing)}")
    found = {
        name: Path(path).resolve()
        for name, path in re.findall(r"^\s+(\S+) => (.+) \(0x", listing, re.MULTILINE)
    }
    return {name: path for name, path in found.items() if path.is_relative_to(environment)}


def relocated(binary: bytes, environment: Path) -> bytes:
    """Each text keeps its place, and is filled up with NULs."""
    prefix = re.escape(bytes(environment))
    place = re.compile(prefix + b"(" + b"|".join(map(re.escape, SYSTEM_PLACES)) + b")")

    def shorten(text: re.Match[bytes]) -> bytes:
        changed = place.sub(lambda path: SYSTEM_PLACES[path[1]], text[0])
        if len(changed) > len(text[0]):
            sys.exit(f"bundle: the path of {environment} is too short to be replaced")
        return changed.ljust(len(text[0]), b"\0")

    return re.sub(prefix + b"[^\0]*", shorten, binary)


def write_notices(files: set[Path], environment: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    lines = []
    for record in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if package["name"] not in HEADER_ONLY and files.isdisjoint(
            environment / name for name in package["files"]
        ):
            continue
        info = Path(package["extracted_package_dir"]) / "info"
        if not info.is_dir():
            sys.exit(f"bundle: the licence of {package['name']} was in {info}. Create the environment again.")
        texts = [path for path in sorted((info / "licenses").rglob("*")) if path.is_file()]
        texts += [environment / name for name in package["files"] if name.startswith("share/licenses/")]
        if texts:
            (folder / f"{package['name']}.txt").write_bytes(b"\n\n".join(path.read_bytes() for path in texts))
        home = json.loads((info / "about.json").read_text()).get("home", "")
        lines.append(f"{package['name']} {package['version']}\n    {package['license']}\n    {home}\n")
    heading = "These libraries come with Casement. Each has its licence here, and its source at the address given.\n\n"
    (folder / "README.txt").write_text(heading + "".join(lines) + FREETYPE_CREDIT)


def main() -> None:
    environment, root = (Path(argument).resolve() for argument in sys.argv[1:])
    # Below this they lie as in the environment, by which they find one another.
    bundle = root / "lib/casement/lib"
    plugins = {f"qt6/plugins/{name}": environment / "lib/qt6/plugins" / name for name in PLUGINS}
    files = plugins | libraries_of([*(root / "bin").iterdir(), *plugins.values()], environment)
    for name, source in files.items():
        (bundle / name).parent.mkdir(parents=True, exist_ok=True)
        (bundle / name).write_bytes(relocated(source.read_bytes(), environment))
    # The compiler's own come with their debugging information.
    strip = next((environment / "bin").glob("*-strip"))
    subprocess.run([strip, "--strip-debug", bundle / "libstdc++.so.6", bundle / "libgcc_s.so.1"], check=True)
    write_notices(set(files.values()), environment, root / "share/doc/casement/licences")


if __name__ == "__main__":
    main()
