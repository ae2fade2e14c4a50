"""Reads a spreadsheet as a depot table: one row for each depot, and a role for each column."""
