"""Loading the names, the club table and the shipped network before the first visitor needs them."""

from openings.club.table import club_table
from openings.naming import catalogue
from openings.network.files import shipped


def preload() -> None:
    catalogue()
    club_table()
    _ = shipped().links
