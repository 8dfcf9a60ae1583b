"""Where units of work run: in this process, on several cores, or on a Dask cluster. Outcomes come in order."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from numbers import Integral
from typing import Any

from .work_units import Outcome, WorkUnit, run_unit

Workers = Callable[[Iterable[WorkUnit]], Iterator[Outcome]]
CONNECT_SECONDS = 10
UNITS_AHEAD = 4  # for each of a cluster's threads, so that none waits for work


def workers(n_jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a whole number other than 0, not {n_jobs!r}")
    if scheduler is not None:
        return _cluster(scheduler)
    if n_jobs == 1:
        return nullcontext(partial(map, run_unit))
    return _cores(n_jobs)


@contextmanager
def _cores(n_jobs: int) -> Iterator[Workers]:
    import joblib

    try:
        with joblib.Parallel(n_jobs, return_as="generator") as parallel:
            yield lambda units: parallel(map(joblib.delayed(run_unit), units))
    except BrokenExecutor as error:
        raise ChildProcessError("a worker process was killed, perhaps for lack of memory; try fewer jobs") from error


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ValueError('a scheduler needs the dask extra: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise ValueError(f"no Dask scheduler answers at {address}") from None
    with client:
        try:
            yield partial(_submit_in_order, client)
        except KilledWorker as error:
            raise ChildProcessError("the cluster's workers keep dying, perhaps for lack of memory") from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise ConnectionError(f"the Dask scheduler at {address} has gone") from error


def _submit_in_order(client: Any, units: Iterable[WorkUnit]) -> Iterator[Outcome]:
    threads = sum(client.nthreads().values())
    if not threads:
        warnings.warn("the cluster has no workers yet, so the study waits for one", stacklevel=1)
    pending: deque = deque()
    for unit in units:
        pending.append(client.submit(partial(run_unit, unit), pure=False))
        if len(pending) > UNITS_AHEAD * max(threads, 16):  # a cluster may grow
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
