"""Reading typed text: spelling, numerals, quantities and units, dates, names and word lists."""
