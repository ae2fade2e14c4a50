"""Where the tests find their files."""

from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
#: Public data sets that are too large to ship. Tests that need them skip without them.
PUBLIC_DATA = ROOT.parent / "shared/testdata"
