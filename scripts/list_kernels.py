"""Write coburst/jobs/kernels.tsv again, after a change to the kernels: python scripts/list_kernels.py

It runs the README's example, on a server of its own, and notes which kernels that compiles.
"""

import os
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def main():
    from numba.core import event

    from coburst import Coburst, server
    from coburst.jobs.compiling import LIST

    try:
        with event.install_recorder("numba:compile") as recorder, Coburst() as coburst:
            coburst.run(EXAMPLES / "zh.jsonl", EXAMPLES / "en.jsonl")
    finally:
        server.stop()
    lines, depth = [], 0
    for _, step in recorder.buffer:
        # Those that a kernel calls are compiled with it.
        if step.is_start and not depth:
            function, types = step.data["dispatcher"].py_func, repr(step.data["args"])
            lines.append(f"{function.__module__}\t{function.__name__}\t{types.replace('bool', 'boolean')}\n")
        depth += 1 if step.is_start else -1
    LIST.write_text("".join(lines).replace(", aligned=True", ""), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("NEO4J_URI", None)
        os.environ |= {"COBURST_HOME": folder, "NUMBA_CACHE_DIR": folder}
        main()
