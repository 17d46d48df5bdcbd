"""Install the lowest version of each dependency in a temporary environment, and run tests there.

For maintainers; needs `uv`. Arguments go to pytest, and the default is the end-to-end test.
Example: python scripts/check_lowest_versions.py tests/readers
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def install_lowest(python: Path, folder: Path) -> None:
    install = ["uv", "pip", "install", "--quiet", "--python", str(python)]
    subprocess.run([*install, "--resolution", "lowest-direct", "--editable", f"{ROOT}[cluster]"], check=True)
    # The test tools have no lower bounds, so they come afterwards, and may upgrade nothing.
    frozen = folder / "frozen.txt"
    frozen.write_bytes(
        subprocess.check_output(["uv", "pip", "freeze", "--quiet", "--exclude-editable", "--python", python])
    )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    tools = [name for name in project["optional-dependencies"]["dev"] if not name.startswith("coburst")]
    subprocess.run([*install, "--constraint", str(frozen), *tools], check=True)


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder / "venv"], check=True)
        python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        install_lowest(python, folder)
        # Kernels that the older numba compiles must not replace those of the checkout.
        environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}
        tests = sys.argv[1:] or ["tests/test_end_to_end.py"]
        return subprocess.run([python, "-m", "pytest", *tests], cwd=ROOT, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
