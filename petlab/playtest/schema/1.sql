-- Times are seconds since 1970. A table's start, moves and events together make a saved game.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    start TEXT NOT NULL,                   -- a saved game that each table is dealt like
    bots TEXT NOT NULL,                    -- JSON: a bot's name or null for each seat
    pace REAL NOT NULL
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,                 -- a digest of the game, players, options and cards
    label TEXT NOT NULL,                   -- the variant in words
    origin TEXT NOT NULL,                  -- deal, scenario or saved game
    class_id INTEGER REFERENCES classes ON DELETE SET NULL,
    screen_key TEXT UNIQUE,                -- opens every person's seat, for a game on one screen
    watch_key TEXT NOT NULL UNIQUE,
    pace REAL NOT NULL,
    created REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,   -- goes up with every change that a page must see
    rewinds INTEGER NOT NULL DEFAULT 0,
    steps INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL DEFAULT 0,
    waiting TEXT NOT NULL DEFAULT '[]',    -- JSON: the seats that are known to be deciding
    winners TEXT,                          -- JSON; null until the game is over
    reason TEXT,
    moved REAL NOT NULL,                   -- when the last move was made
    shown REAL NOT NULL DEFAULT 0,         -- when everyone last saw something happen
    bots_until REAL NOT NULL DEFAULT 0,    -- until when one page has the bots to itself
    bots_rested INTEGER NOT NULL DEFAULT -1 -- the revision at which the bots chose to do nothing
);

CREATE TABLE starts (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    start TEXT NOT NULL                    -- a saved game with no moves and no transcript
);

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    key TEXT UNIQUE,                       -- null where no link opens this seat alone
    name TEXT NOT NULL,
    is_person INTEGER NOT NULL,
    arrived INTEGER NOT NULL,
    bot TEXT,                              -- the bot that plays the seat now, if one does
    always TEXT NOT NULL DEFAULT '[]',     -- JSON: the cards that answer without asking
    PRIMARY KEY (table_id, seat)
);

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    step INTEGER NOT NULL,
    revision INTEGER NOT NULL,             -- the table's, when this row was written
    move TEXT NOT NULL,                    -- JSON, as in a saved game
    PRIMARY KEY (table_id, step)
) WITHOUT ROWID;

CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    cause INTEGER,
    kind TEXT NOT NULL,
    seat INTEGER,
    rule TEXT NOT NULL,
    text TEXT NOT NULL,
    seen_by INTEGER NOT NULL,              -- a bit for each seat that may read the text
    cover TEXT,                            -- what the others read
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE answers (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    move TEXT NOT NULL,
    made_by TEXT NOT NULL,                 -- person, bot or always
    seconds REAL,
    at REAL NOT NULL
);
CREATE INDEX answers_by_table ON answers (table_id, seat);

CREATE TABLE refusals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    rule TEXT NOT NULL,
    rule_text TEXT NOT NULL,
    move TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX refusals_by_table ON refusals (table_id, seat);

CREATE TABLE flags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    step INTEGER NOT NULL,
    mood TEXT NOT NULL,
    note TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX flags_by_table ON flags (table_id, seat);

CREATE TABLE surveys (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    fun INTEGER,
    clarity INTEGER,
    length INTEGER,
    again INTEGER,
    comment TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (table_id, seat)
);
