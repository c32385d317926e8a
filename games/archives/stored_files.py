"""A transfer's file, as chunks in Postgres."""

from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import IO

from django.db.models import QuerySet

from games.models import Transfer, TransferChunk

CHUNK_BYTES = 2**20


def store_file(transfer: Transfer, file: IO[bytes]) -> None:
    file.seek(0)
    for position, data in enumerate(iter(partial(file.read, CHUNK_BYTES), b"")):
        TransferChunk.objects.create(transfer=transfer, position=position, data=data)
    transfer.size = file.tell()


def chunks_of(transfer: Transfer) -> Iterator[bytes]:
    for position in _positions(transfer):
        yield bytes(_data(transfer).get(position=position))


async def streamed(transfer: Transfer) -> AsyncIterator[bytes]:
    """Yields the file's chunks. Under ASGI, Django would gather a plain iterator into memory."""
    for position in _positions(transfer):
        yield bytes(await _data(transfer).aget(position=position))


def _positions(transfer: Transfer) -> range:
    return range(-(-transfer.size // CHUNK_BYTES))


def _data(transfer: Transfer) -> "QuerySet[TransferChunk, bytes | memoryview]":
    return TransferChunk.objects.filter(transfer=transfer).values_list("data", flat=True)
