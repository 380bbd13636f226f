"""The wheel holds the course and no worked chapter, and runs away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)  # an sdist, and a wheel from that
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert not [
            name
            for name in wheel.namelist()
            if name.endswith(".ipynb") and b"BEGIN SOLUTION" in wheel.read(name)
        ]
    script = (
        "import twentyone.cli; print(twentyone.__file__);"
        "twentyone.cli.main(['start', '--copy-only'])"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert str(tmp_path / "site") in said.decode()

    def contents(folder):
        return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}

    assert contents(tmp_path / "my-course") == contents(ROOT / "notebooks")
