"""The database's schema. Released migrations never change: add a new one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("workshop")


@migrations()
def create_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE crews (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            unlocked INTEGER NOT NULL
        );
        CREATE TABLE lessons (
            code TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            created TEXT NOT NULL,
            status TEXT NOT NULL,
            lesson TEXT NOT NULL
        );
        CREATE TABLE packs (
            lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
            game TEXT NOT NULL,
            pack TEXT NOT NULL,
            PRIMARY KEY (lesson, game)
        );
        CREATE TABLE matches (
            lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
            id INTEGER NOT NULL,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            setup TEXT NOT NULL,
            PRIMARY KEY (lesson, id)
        );
        CREATE TABLE steps (
            lesson TEXT NOT NULL,
            match INTEGER NOT NULL,
            number INTEGER NOT NULL,
            back_to INTEGER,
            submission TEXT,
            at REAL NOT NULL,
            move TEXT NOT NULL,
            happened TEXT NOT NULL,
            revealed INTEGER NOT NULL,
            result TEXT NOT NULL,
            state TEXT NOT NULL,
            PRIMARY KEY (lesson, match, number),
            FOREIGN KEY (lesson, match) REFERENCES matches ON DELETE CASCADE
        );
    """)


@migrations()
def add_classes(db: Database) -> None:
    db.execute("CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, class TEXT NOT NULL)")


@migrations()
def add_library(db: Database) -> None:
    db.execute("""
        CREATE TABLE library (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            saved TEXT NOT NULL,
            digest TEXT NOT NULL,
            pack TEXT NOT NULL
        )
    """)


KNOWN = {create_tables.__name__, add_classes.__name__, add_library.__name__}
