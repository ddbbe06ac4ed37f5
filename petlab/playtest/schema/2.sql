-- Classes that take lessons, and each student's work. (`classes` holds the links that seat a class at tables.)

CREATE TABLE classrooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    token TEXT,                            -- the testers' token that the code stands in for
    created REAL NOT NULL
);

CREATE TABLE class_lessons (
    classroom_id INTEGER NOT NULL REFERENCES classrooms ON DELETE CASCADE,
    lesson INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    holds INTEGER NOT NULL,                -- whether students see a result only once it is revealed
    revealed TEXT NOT NULL,                -- JSON: names of experiments
    PRIMARY KEY (classroom_id, lesson)
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    classroom_id INTEGER REFERENCES classrooms ON DELETE CASCADE, -- null for someone in no class
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    token TEXT
);
CREATE INDEX students_by_classroom ON students (classroom_id);

CREATE TABLE devices (
    owner TEXT NOT NULL,                   -- the host, or one guest's browser
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    used REAL NOT NULL,
    PRIMARY KEY (owner, student_id)
);

CREATE TABLE lesson_work (
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson INTEGER NOT NULL,
    entries TEXT NOT NULL DEFAULT '{}',    -- JSON: predictions, answers, checks, games and samples
    place TEXT NOT NULL DEFAULT '',        -- the part that was touched last
    changed REAL NOT NULL,
    handed_in REAL,
    handed TEXT,                           -- the entries as they were then
    notebook TEXT,                         -- JSON: the cells of a notebook that came as a file
    fault TEXT NOT NULL DEFAULT '',        -- why it could not be marked
    PRIMARY KEY (student_id, lesson)
);

CREATE TABLE marks (
    student_id INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    name TEXT NOT NULL,                    -- of an exercise or a written answer
    points REAL NOT NULL,
    digest TEXT NOT NULL,                  -- of what was marked, so that a later change shows
    PRIMARY KEY (student_id, lesson, name),
    FOREIGN KEY (student_id, lesson) REFERENCES lesson_work ON DELETE CASCADE
);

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
