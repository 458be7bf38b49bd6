"""Everything that a designer reads: the page, its charts, the tables and the terminal's summary."""

from balance.report.folder import check_folder, publish_files
from balance.report.parts import Lead
from balance.report.spreadsheets import csv_bytes
from balance.report.terminal import print_results
from balance.report.write import write_report

__all__ = ["Lead", "check_folder", "csv_bytes", "print_results", "publish_files", "write_report"]
