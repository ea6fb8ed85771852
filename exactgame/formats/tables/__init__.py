"""Delimited text and workbooks as cells, and the tables that hold no game."""
