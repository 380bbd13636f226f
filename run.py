"""Install the course into a virtual environment of its own, then run a command in it.

    python3 run.py start      open the course in JupyterLab
    python3 run.py test       run the tests; --quick runs the everyday ones, in about a minute
    python3 run.py COMMAND    any other twentyone command, such as demo or grade

Further arguments of `test` go to pytest. The environment is .venv beside this file, or the
folder that TWENTYONE_VENV names.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = Path(os.environ.get("TWENTYONE_VENV") or HERE / ".venv").resolve()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: object, quiet: bool = False) -> bool:
    return subprocess.run([str(word) for word in command], capture_output=quiet).returncode == 0


def pip() -> "list[object]":
    """The command that installs into the environment, which is made if need be."""
    own: list[object] = [PYTHON, "-m", "pip"]
    if PYTHON.exists() and succeeds(*own, "--version", quiet=True):
        return own
    if succeeds(sys.executable, "-m", "venv", VENV, quiet=True):
        return own
    # Debian and Ubuntu split off the part of venv that installs pip. The system's pip can serve.
    system: list[object] = [sys.executable, "-m", "pip", "--python", PYTHON]
    bare = succeeds(sys.executable, "-m", "venv", "--without-pip", VENV, quiet=True)
    if bare and succeeds(*system, "--version", quiet=True):
        return system
    sys.exit(
        f"Could not make a virtual environment in {VENV}. Check that you may write there. "
        "On Debian or Ubuntu, run `sudo apt install python3-venv` and try again."
    )


def likely_cause() -> str:
    if os.name == "nt" and len(str(VENV)) > 90:  # JupyterLab's own paths take the rest of 260
        return "This folder's path may be too long for Windows. Move it to, say, C:\\twentyone."
    return "Are you online?"


def install(extra: str) -> None:
    """Install with this extra, unless that was done for this very pyproject.toml."""
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    stamp = VENV / f"installed-{extra}-{wanted[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {VENV}. The first time, this takes a few minutes.", flush=True)
    command = [*pip(), "install", "--quiet", "--disable-pip-version-check"]
    command += ["--only-binary=numba,llvmlite", "--editable"]
    if not succeeds(*command, f"{HERE}[{extra}]"):
        # Numba comes late to a new Python, and the course does without it.
        if extra != "fast" or not succeeds(*command, HERE):
            sys.exit(f"The installation failed; pip's message is above. {likely_cause()}")
        print("Installed without Numba: blackjack simulations will be slow.")
    stamp.touch()


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This is Python {sys.version.split()[0]}. The course needs 3.11 or newer.")
    if not words or words[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if words[0] == "test":
        install("dev")
        os.chdir(HERE)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--maxprocesses=4",
            *words[1:],
        ]
    else:
        install("site" if words[0] == "site" else "fast")
        command = [str(PYTHON), "-m", "twentyone", *words]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to answer
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")
