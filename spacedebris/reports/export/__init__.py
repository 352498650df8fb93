"""Recordings and studies as tidy CSV tables, with a codebook."""

from spacedebris.reports.export.writing import Exported, export

__all__ = ["Exported", "export"]
