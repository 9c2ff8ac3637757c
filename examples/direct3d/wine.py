"""Runs a Windows program on Wine's Direct3D 11, drawn by Mesa's software rasterizer on a virtual display."""

import fcntl
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from toolchain import CACHE, SetupError, build_host, install_fxc, install_packages, step

WINE = "/usr/lib/wine/wine64"
WINESERVER = "/usr/lib/wine/wineserver"
PREFIX = CACHE / "prefix"


def _environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    return inherited | {
        "WINEPREFIX": str(PREFIX),
        "WINELOADER": WINE,
        "WINEDEBUG": "-all",
        # Microsoft's compiler in place of Wine's own, and nothing that would open a dialog.
        "WINEDLLOVERRIDES": "d3dcompiler_47=native;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "WINE_D3D_CONFIG": "renderer=gl,csmt=0",
        "LIBGL_ALWAYS_SOFTWARE": "1",
        # On 64 pixels, optimising a shader costs far more than running it.
        "GALLIVM_PERF": "nopt",
    }


def _create_prefix() -> None:
    finished = PREFIX / "finished"
    if not finished.exists():
        step("Creating the Wine prefix", [WINE, "wineboot", "--init"], _environment())
        subprocess.run([WINESERVER, "--wait"], env=_environment(), check=True)
        finished.touch()


@contextmanager
def _virtual_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "64x64x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise SetupError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def run_host(text: str, timeout_seconds: float) -> str:
    """Installs and builds what is missing, and returns the host's answer to `text`."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two runs cannot share the prefix.
        install_packages()
        install_fxc()
        _create_prefix()
        return _run(build_host(), text, timeout_seconds)


def _run(program: Path, text: str, timeout_seconds: float) -> str:
    """Feeds `text` to the program, and returns what it wrote before it ended, crashed or ran out of time."""
    with _virtual_display() as display, tempfile.TemporaryFile() as output:
        env = _environment() | {"DISPLAY": display}
        try:
            command = [WINE, str(program)]
            subprocess.run(command, input=text.encode(), stdout=output, env=env, timeout=timeout_seconds, check=False)
        except subprocess.TimeoutExpired:
            print(f"{program.name} did not finish in {timeout_seconds} s", file=sys.stderr)
        finally:
            # Ends this prefix's background processes before their display goes.
            subprocess.run([WINESERVER, "--kill"], env=env, check=False)
            subprocess.run([WINESERVER, "--wait"], env=env, check=False)
        output.seek(0)
        return output.read().decode(errors="replace")
