"""Rows and cells, in and out of CSV files and workbooks."""
