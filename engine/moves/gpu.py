"""The policy on an NVIDIA GPU, for as long as that works."""

import ctypes
import importlib
import logging
from collections.abc import Callable
from pathlib import Path

from engine.moves.bitboards import Floats
from engine.moves.features import Features
from engine.moves.runtime import Tensors

PolicyRunner = Callable[[Features], Floats]
NVIDIA = "0x10de"
"""Its vendor number on the PCI bus."""
PCI_DEVICES = Path("/sys/bus/pci/devices")

log = logging.getLogger(__name__)


class Gpu:
    """After one failure of any kind, it says so in the log and is not tried again."""

    def __init__(self, weights: Tensors) -> None:
        self._policy: PolicyRunner | None = None
        try:
            self._policy = _load(weights)
        except Exception as error:
            self._give_up(error)

    @property
    def works(self) -> bool:
        return self._policy is not None

    def logits(self, features: Features) -> Floats | None:
        """None if the CPU has to answer."""
        try:
            return self._policy(features) if self._policy else None
        except Exception as error:
            self._give_up(error)
            return None

    def _give_up(self, error: Exception) -> None:
        self._policy = None
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        log.warning("The GPU cannot be used, so the move model runs on the CPU: %s", reason)


def _load(weights: Tensors) -> PolicyRunner | None:
    """Importing PyTorch takes seconds, so it is tried only where NVIDIA's driver is installed."""
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        if any(vendor.read_text().strip() == NVIDIA for vendor in PCI_DEVICES.glob("*/vendor")):
            raise OSError("NVIDIA's driver cannot be found.") from error
        return None
    policy: PolicyRunner = importlib.import_module("engine.moves.network").cuda_policy(weights)
    return policy
