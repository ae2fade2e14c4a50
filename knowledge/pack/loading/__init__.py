"""From a pack's files to a Pack, with the checks that it must pass to load."""

from .building import build_pack, load_for_depots, load_pack

__all__ = ["build_pack", "load_for_depots", "load_pack"]
