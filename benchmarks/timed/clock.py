"""How a time is taken and written."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil


class Clock:
    """Tells the time of day or, with `cpu`, what this process, its children and PostgreSQL used."""

    def __init__(self, cpu: bool = False) -> None:
        self._cpu = cpu
        self._homes: list[Path] = []

    def include(self, home: Path) -> None:
        """An embedded server is no child of the command that started it."""
        self._homes.append(home)

    def now(self) -> float:
        if not self._cpu:
            return time.perf_counter()
        files = (file for home in self._homes for file in home.glob("*/data/postmaster.pid"))
        roots = [psutil.Process(), *(psutil.Process(int(f.read_text().split()[0])) for f in files)]
        used = 0.0
        for process in {each for root in roots for each in (root, *root.children(recursive=True))}:
            with suppress(psutil.NoSuchProcess):
                used += sum(process.cpu_times()[:4])
        return used

    def seconds(self, call: Callable[..., object], *arguments: object, times: int = 1) -> float:
        """The median of so many calls. CPU time comes in ticks of 10 ms, so it is their mean."""
        if self._cpu:
            return self._once(lambda: [call(*arguments) for _ in range(times)]) / times
        return median(self._once(lambda: call(*arguments)) for _ in range(times))

    def _once(self, call: Callable[[], object]) -> float:
        start = self.now()
        call()
        return self.now() - start


def figure(taken: float, size: int = 0, unit: str = "") -> str:
    if taken < 0.099:
        text = f"{1000 * taken:.2g} ms"
    else:
        text = f"{taken:.2f} s" if taken < 1 else f"{taken:.1f} s"
    return f"{text}, {size:,} {unit}" if unit else text
