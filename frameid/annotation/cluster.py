"""Running a function over items on a Dask cluster."""

import logging
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError

from distributed import Client, KilledWorker, as_completed

from frameid.errors import FrameIdError

logger = logging.getLogger(__name__)


_AGAIN = "Run the command again: finished shards are skipped."


def _connect(address: str) -> Client:
    """How long to try is Dask's own setting, `distributed.comm.timeouts.connect`."""
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FrameIdError(
            f"No Dask scheduler answers at {address} ({error}); "
            "give the address that `dask scheduler` prints, such as tcp://node1:8786."
        ) from error


def run_on_cluster[Item, Result](
    address: str, work: Callable[[Item], Result], items: Sequence[Item]
) -> Generator[Result]:
    """Results as they come. The scheduler gives the items of a worker that dies to another."""
    with _connect(address) as client:
        if not client.nthreads():
            logger.info("Waiting for workers to join %s.", address)
        try:
            for future in as_completed(client.map(work, items, pure=False), loop=client.loop):
                yield future.result()
        except KilledWorker as error:
            raise FrameIdError(
                f"Several workers died on one shard; give them more memory. {_AGAIN}"
            ) from error
        except (CancelledError, OSError) as error:
            raise FrameIdError(f"The scheduler at {address} went away. {_AGAIN}") from error
