"""Writes a snapshot in the format that a file's suffix names."""

from broadsheet.export.files import FORMATS, files_for, write_export, write_one_file

__all__ = ["FORMATS", "files_for", "write_export", "write_one_file"]
