"""The store's schema, as steps. A released step never changes: add another, and raise SCHEMA_VERSION."""

from sqlite_utils import Database, Migrations

SCHEMA_VERSION = 1
MIGRATIONS = Migrations("grainsage")


@MIGRATIONS()
def create_packs(db: Database) -> None:
    db.table("contents").create({"hash": str, "text": str}, pk="hash", not_null={"text"})
    columns = {"pack": str, "number": int, "created": str, "author": str, "note": str, "hashes": str}
    for line in ("versions", "drafts", "releases"):
        db.table(line).create(columns, pk=("pack", "number"), not_null=set(columns))
    for table in ("contents", "versions"):
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f"CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'published knowledge is immutable'); END"
            )
