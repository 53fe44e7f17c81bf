"""A network as gzipped JSON."""

import gzip
from functools import cache
from importlib.resources import files

import msgspec

from openings.network.values import Network


def pack(network: Network) -> bytes:
    return gzip.compress(msgspec.json.encode(network), mtime=0)


def unpack(data: bytes) -> Network:
    return msgspec.json.decode(gzip.decompress(data), type=Network)


@cache
def shipped() -> Network:
    return unpack(files("openings.network").joinpath("shipped.json.gz").read_bytes())
