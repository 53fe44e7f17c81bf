"""A network as gzipped JSON."""

import gzip
from functools import cache
from importlib.resources import files

from openings.network.values import Network
from schemas.stored import from_json, to_json


def pack(network: Network) -> bytes:
    return gzip.compress(to_json(network).encode(), mtime=0)


def unpack(data: bytes) -> Network:
    return from_json(gzip.decompress(data), Network)


@cache
def shipped() -> Network:
    return unpack(files("openings.network").joinpath("shipped.json.gz").read_bytes())
