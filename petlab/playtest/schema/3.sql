-- Who sits where: a class link offers a browser its own seat back, and the host can free a seat or move its player.

ALTER TABLE seats ADD COLUMN owner TEXT;   -- the host, or the guest's browser that sat down here
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX tables_by_class ON tables (class_id);

-- What was done in a seat up to that time stays under this name.
CREATE TABLE departures (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX departures_by_table ON departures (table_id, seat);
