"""The script that makes the shipped table of made-up depots."""
