"""Everything that a designer reads: the page, its charts, the tables and the terminal's summary."""

from balance.report.output.folder import check_folder, publish_files
from balance.report.output.spreadsheets import csv_bytes
from balance.report.output.terminal import print_results
from balance.report.output.write import Origin, write_report
from balance.report.parts import Lead

__all__ = [
    "Lead",
    "Origin",
    "check_folder",
    "csv_bytes",
    "print_results",
    "publish_files",
    "write_report",
]
