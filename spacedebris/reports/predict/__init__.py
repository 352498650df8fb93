"""The report of `spacedebris predict`."""

from spacedebris.reports.predict.report import write_report

__all__ = ["write_report"]
