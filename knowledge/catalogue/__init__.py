"""Imports and exports lists of varieties and sites, and reads a station's prices, trials and withdrawals."""
