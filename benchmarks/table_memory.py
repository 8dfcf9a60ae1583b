"""A large table through the page's steps: its memory against what each step reserved, and the longest time between
two checkpoints. It needs Linux, whose kernel keeps a process's peak.

    ARROW_DEFAULT_MEMORY_POOL=system MALLOC_MMAP_THRESHOLD_=1048576 python -m benchmarks.table_memory [CASE …]
"""

import ctypes
import io
import re
import sys
import time
import traceback
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.optimize  # noqa: F401  (so that its import is no part of a fit)

import nedelko_core as nk
from nedelko_app.tools.data.analysis import Analysis
from nedelko_core.arrays import Array
from nedelko_core.pacing import budgeted, paced
from nedelko_core.tables import CodedTable, read_table

MB = 2**20
PLAIN = nk.Fisher(), nk.Logistic(), nk.SVM(0.2)
SPARSE = nk.Logistic(0.01, norm=1), nk.SVM(0.01, norm=1), nk.SVM(0.2, norm=1), nk.SVM(0, norm=1)


def sample(rows: int, features: int, shift: float = 0.15) -> Array:
    random = np.random.default_rng(0)
    y = random.integers(0, 2, (rows, 1))
    return np.hstack([random.normal(size=(rows, features)) + shift * y, y])


def text(table: Array, style: str = "%.4f", separator: str = ",") -> bytes:
    file = io.BytesIO()
    np.savetxt(file, table, [style] * (table.shape[1] - 1) + ["%d"], separator, encoding="utf-8")
    return file.getvalue()


def workbook(table: Array) -> bytes:
    """openpyxl would take a minute, so it writes only the frame."""
    import openpyxl

    frame, file = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(frame)
    rows = (
        f'<row r="{line}">'
        + "".join(f'<c r="{chr(65 + k)}{line}"><v>{x:.4f}</v></c>' for k, x in enumerate(row))
        + "</row>"
        for line, row in enumerate(table.tolist(), start=1)
    )
    with zipfile.ZipFile(frame) as empty, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as full:
        for name in empty.namelist():
            xml = empty.read(name).decode()
            if "worksheets/" in name:
                xml = re.sub(r"<sheetData ?/>|<sheetData></sheetData>", f"<sheetData>{''.join(rows)}</sheetData>", xml)
            full.writestr(name, xml)
    return file.getvalue()


def libsvm(table: Array) -> bytes:
    rows = (f"{y:.0f} " + " ".join(f"{k}:{x:.3f}" for k, x in enumerate(row, start=1)) for *row, y in table.tolist())
    return "\n".join(rows).encode()


def arff(table: Array) -> bytes:
    names = "".join(f"@attribute x{k} real\n" for k in range(table.shape[1]))
    return f"@relation r\n{names}@data\n".encode() + text(table)


CASES: dict[str, tuple[Callable[[], bytes], tuple[nk.Method, ...]]] = {
    "long": (lambda: text(sample(200_000, 21)), PLAIN),
    "norm1": (lambda: text(sample(200_000, 21)), SPARSE),
    "wide": (lambda: text(sample(21_000, 200, 0.05)), (*PLAIN, *SPARSE[:2])),
    "narrow": (lambda: text(sample(200_000, 2, 1)), (*PLAIN, *SPARSE[:2])),
    "separable": (lambda: text(sample(100_000, 21, 3)), (*PLAIN, nk.Logistic(norm=1), nk.SVM(0, norm=1))),
    "ties": (lambda: text(sample(200_000, 21) > 0.5, "%d"), (*PLAIN, *SPARSE[:2])),
    "collinear": (lambda: text(sample(100_000, 20)[:, [0, *range(21)]]), PLAIN),
    "rare": (lambda: text(np.column_stack([np.arange(100_000) == 5, sample(100_000, 20)])), PLAIN),
    "unbalanced": (lambda: text(np.column_stack([sample(100_000, 20), np.arange(100_000) % 10 == 0])), PLAIN),
    "far": (lambda: b"9999999999" + text(sample(100_000, 21)).lstrip(b"-"), PLAIN),
    "gaps": (lambda: text(sample(200_000, 21)).replace(b"00,", b"?,"), PLAIN[:1]),
    "money": (lambda: text(sample(100_000, 21) * ([1000] * 21 + [1]), "%.2f р.", ";"), PLAIN[:1]),
    "xlsx": (lambda: workbook(sample(50_000, 21)), PLAIN[:1]),
    "libsvm": (lambda: libsvm(sample(100_000, 21)), PLAIN[:1]),
    "arff": (lambda: arff(sample(50_000, 21)), PLAIN[:1]),
}


def status(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def caller() -> str:
    frame = traceback.extract_stack(limit=4)[0]
    return f"{Path(frame.filename).stem}.{frame.name}"


class Meter:
    """For each place that reserves memory, the step that came nearest to its promise."""

    def __init__(self) -> None:
        self.steps: dict[str, tuple[int, int]] = {}
        self.peak = 0
        self.longest = 0.0, ""
        self._step: tuple[str, int, int] | None = None
        self._last = time.process_time()

    def reserve(self, nbytes: int) -> None:
        if self._step:
            place, promised, before = self._step
            took = status("VmHWM") - before
            self.steps[place] = max(self.steps.get(place, (0, 1)), (took, promised + 1), key=lambda it: it[0] / it[1])
            self.peak = max(self.peak, status("VmHWM"))
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")  # the peak starts anew
        self._step = caller(), nbytes, status("VmRSS")

    def checkpoint(self) -> None:
        now = time.process_time()
        if now - self._last > self.longest[0]:
            self.longest = now - self._last, caller()
        self._last = now


def measure(name: str) -> None:
    make, methods = CASES[name]
    content = make()
    ctypes.CDLL(None).malloc_trim(0)
    idle = status("VmRSS") - len(content)
    meter, start = Meter(), time.process_time()
    with budgeted(meter.reserve), paced(meter.checkpoint):
        data = CodedTable.of(read_table(content))
        _found = data.cautions, data.codes, data.copies
        analysis = Analysis(data, standardise=True, tune=False, seek_copies=True)
        seconds = [time.process_time() - start]
        for method in methods:
            analysis.fit_one(method)
            if method is methods[min(2, len(methods) - 1)]:
                analysis.estimate(method)
            seconds.append(time.process_time() - start - sum(seconds))
        meter.checkpoint()
        meter.reserve(0)
    print(f"{name}: {len(content) / MB:.0f} MB. Peak {(meter.peak - idle) / MB:.0f} MB", end=", ")
    print(f"kept {(status('VmRSS') - idle) / MB:.0f} MB. Seconds to read, and by method: {np.round(seconds, 1)}.")
    print(f"  Longest stretch: {meter.longest[0]:.2f} s, up to {meter.longest[1]}. MB taken of MB reserved:")
    print("  " + "; ".join(f"{place} {took / MB:.0f} of {of / MB:.0f}" for place, (took, of) in meter.steps.items()))


if __name__ == "__main__":
    for case in sys.argv[1:] or CASES:
        measure(case)
