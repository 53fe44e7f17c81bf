"""Loading the names and the shipped network before the first visitor needs them."""

from openings.naming import catalogue
from openings.network.files import shipped


def preload() -> None:
    catalogue()
    _ = shipped().links
