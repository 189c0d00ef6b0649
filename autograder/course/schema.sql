-- Results format 2. See docs/formats.md. Times are ISO 8601, and JSON columns hold JSON text.

-- What is in force: the release, the roster's contents, and so on.
CREATE TABLE options (name TEXT PRIMARY KEY, value JSON TEXT NOT NULL);

-- Everyone who has been listed, and the name of their files under results/ and feedback/.
CREATE TABLE students (id TEXT PRIMARY KEY, file TEXT NOT NULL UNIQUE);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,  -- in order of arrival
    student TEXT NOT NULL,
    name TEXT NOT NULL,
    aliases JSON TEXT NOT NULL,
    system TEXT NOT NULL,
    source TEXT NOT NULL,
    added TEXT NOT NULL,
    submission TEXT NOT NULL,
    refusal TEXT NOT NULL,
    stamp TEXT NOT NULL,
    time TEXT,
    serials JSON TEXT NOT NULL,
    late INTEGER,
    team TEXT NOT NULL,
    feedback_as TEXT NOT NULL,
    given_time TEXT,
    given_days INTEGER,
    chosen INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    graded_by TEXT NOT NULL,
    origin JSON TEXT NOT NULL DEFAULT '{}'  -- a record that lacks it gains it with its next attempt
);

-- A mark is corrected or withdrawn by adding another.
CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    question TEXT NOT NULL,
    points REAL,
    out_of REAL NOT NULL,
    answer TEXT NOT NULL,
    submission TEXT NOT NULL,
    marker TEXT NOT NULL,
    rubric_items JSON TEXT NOT NULL,
    adjustment REAL NOT NULL,
    comment TEXT NOT NULL,
    reason TEXT NOT NULL,
    disputed INTEGER NOT NULL,
    source TEXT NOT NULL,
    given TEXT NOT NULL
);
CREATE INDEX marks_by_student ON marks (student);

-- Each grade as the views last showed it, to find what has moved since.
CREATE TABLE standings (student TEXT PRIMARY KEY, standing TEXT NOT NULL);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    student TEXT NOT NULL,
    question TEXT NOT NULL,
    before REAL,
    after REAL,
    total_before REAL,
    total_after REAL,
    cause TEXT NOT NULL,
    is_move INTEGER NOT NULL
);
CREATE INDEX changes_by_student ON changes (student);

-- The files that svmlab wrote, with digests of what they hold or were made from.
CREATE TABLE views (path TEXT PRIMARY KEY, digests TEXT NOT NULL);

-- What the marking page keeps, such as the rubrics as the TAs have edited them.
CREATE TABLE marking (key TEXT PRIMARY KEY, value BLOB NOT NULL);
