"""Everything that a designer reads: the page, its charts, the tables and the terminal's summary."""

from balance.report.folder import check_folder, publish_files
from balance.report.spreadsheets import csv_bytes

__all__ = ["check_folder", "csv_bytes", "publish_files"]
