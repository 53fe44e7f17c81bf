"""Keeps the import paths of earlier releases working. Every package imports this first."""

import sys

from released.finder import MovedNames

sys.meta_path.insert(0, MovedNames())
