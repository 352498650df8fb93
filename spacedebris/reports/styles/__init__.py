"""The report of `spacedebris analyze`."""

from spacedebris.reports.styles.report import write_report

__all__ = ["write_report"]
