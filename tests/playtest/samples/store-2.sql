BEGIN TRANSACTION;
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
INSERT INTO "answers" VALUES(1,0,1,'action','lay Goose','person',1.0,1.79858211023186492921e+09);
INSERT INTO "answers" VALUES(1,1,2,'action','collect stones','bot',NULL,1.79858211024857091902e+09);
INSERT INTO "answers" VALUES(1,0,3,'action','lay Hen','person',1.0,1.79858211026671338085e+09);
INSERT INTO "answers" VALUES(1,1,4,'action','lay Squirrel','bot',NULL,1.79858211027863812447e+09);
INSERT INTO "answers" VALUES(1,1,4,'extra-action','lay Turtle','bot',NULL,1.7985821102800676822e+09);
INSERT INTO "answers" VALUES(1,1,4,'extra-action','lay Goat','bot',NULL,1.79858211030027484887e+09);
CREATE TABLE class_lessons (
    classroom_id INTEGER NOT NULL REFERENCES classrooms ON DELETE CASCADE,
    lesson INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    holds INTEGER NOT NULL,                -- whether students see a result only once it is revealed
    revealed TEXT NOT NULL,                -- JSON: names of experiments
    PRIMARY KEY (classroom_id, lesson)
);
INSERT INTO "class_lessons" VALUES(1,1,1,0,'[]');
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    start TEXT NOT NULL,                   -- a saved game that each table is dealt like
    bots TEXT NOT NULL,                    -- JSON: a bot's name or null for each seat
    pace REAL NOT NULL
);
INSERT INTO "classes" VALUES(1,'33333333333333333333333333333333','Petopolis for 2, Turn limit: 4','{"petlab":"saved game","format":1,"game":"petopolis","players":2,"names":["A","Bot B"],"bots":null,"seed":7,"options":{"starting_seat":0,"turn_cap":4,"hand_size":5,"mythicals_to_win":3,"stones_when_empty":2,"stones_otherwise":1,"revenge_target":"attacker","recheck_triggers":false,"smaller_hands":false,"benefits_once":false,"top_up_before_spending":false},"position":null,"cards":{"cards":[{"name":"Rockslide","count":3,"art":"🪨","text":"","source":"invented","kind":"event","trigger":"","effect":"trash","target":"rival","amount":1,"only":"","cost":""},{"name":"Tidal Wave","count":3,"art":"🌊","text":"","source":"invented","kind":"event","trigger":"","effect":"trash","target":"rival","amount":2,"only":"ordinary","cost":""},{"name":"Meteor Shower","count":2,"art":"☄️","text":"","source":"invented","kind":"event","trigger":"","effect":"trash","target":"each rival","amount":1,"only":"ordinary","cost":""},{"name":"Tempting Treat","count":3,"art":"🍖","text":"","source":"invented","kind":"event","trigger":"","effect":"steal","target":"rival","amount":1,"only":"","cost":""},{"name":"Picnic Basket","count":3,"art":"🧺","text":"","source":"invented","kind":"event","trigger":"","effect":"steal","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Lullaby","count":3,"art":"🌙","text":"","source":"invented","kind":"event","trigger":"","effect":"flip","target":"anyone","amount":1,"only":"","cost":""},{"name":"Cold Snap","count":1,"art":"❄️","text":"","source":"invented","kind":"event","trigger":"","effect":"flip","target":"each rival","amount":1,"only":"ordinary","cost":""},{"name":"Heat Lamp","count":5,"art":"💡","text":"","source":"invented","kind":"event","trigger":"","effect":"hatch","target":"anyone","amount":1,"only":"","cost":""},{"name":"Homesick","count":2,"art":"🏠","text":"","source":"invented","kind":"event","trigger":"","effect":"return","target":"anyone","amount":1,"only":"","cost":""},{"name":"Sticky Paws","count":3,"art":"🧤","text":"","source":"invented","kind":"event","trigger":"","effect":"take card","target":"rival","amount":1,"only":"","cost":""},{"name":"Gust","count":2,"art":"🌬️","text":"","source":"invented","kind":"event","trigger":"","effect":"discard card","target":"rival","amount":2,"only":"","cost":""},{"name":"Clean Sweep","count":3,"art":"🧹","text":"","source":"invented","kind":"event","trigger":"","effect":"discard card","target":"each rival","amount":1,"only":"ordinary","cost":""},{"name":"Spyglass","count":1,"art":"🔭","text":"","source":"invented","kind":"event","trigger":"","effect":"peek","target":"each rival","amount":1,"only":"","cost":""},{"name":"Time Heist","count":2,"art":"⏰","text":"","source":"invented","kind":"event","trigger":"","effect":"take stones","target":"rival","amount":2,"only":"","cost":""},{"name":"Time Quake","count":1,"art":"🌋","text":"","source":"invented","kind":"event","trigger":"","effect":"discard stones","target":"each rival","amount":2,"only":"","cost":""},{"name":"Lucky Find","count":2,"art":"💎","text":"","source":"invented","kind":"event","trigger":"","effect":"gain stones","target":"","amount":3,"only":"","cost":""},{"name":"Field Trip","count":3,"art":"🎒","text":"","source":"invented","kind":"event","trigger":"","effect":"draw","target":"","amount":3,"only":"","cost":""},{"name":"Cheetah","count":2,"art":"🐆","text":"","source":"publisher","kind":"skill","trigger":"","effect":"top up stones","target":"","amount":2,"only":"","cost":""},{"name":"Shark","count":2,"art":"🦈","text":"","source":"invented","kind":"skill","trigger":"","effect":"trash","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Eagle","count":2,"art":"🦅","text":"","source":"invented","kind":"skill","trigger":"","effect":"steal","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Hen","count":2,"art":"🐔","text":"","source":"invented","kind":"skill","trigger":"","effect":"hatch","target":"anyone","amount":1,"only":"","cost":""},{"name":"Sloth","count":2,"art":"🦥","text":"","source":"invented","kind":"skill","trigger":"","effect":"flip","target":"anyone","amount":1,"only":"","cost":""},{"name":"Kangaroo","count":1,"art":"🦘","text":"","source":"invented","kind":"skill","trigger":"","effect":"return","target":"anyone","amount":1,"only":"","cost":"stone"},{"name":"Raccoon","count":2,"art":"🦝","text":"","source":"invented","kind":"skill","trigger":"","effect":"take card","target":"rival","amount":1,"only":"","cost":"stone"},{"name":"Goat","count":2,"art":"🐐","text":"","source":"invented","kind":"skill","trigger":"","effect":"discard card","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Monkey","count":2,"art":"🐒","text":"","source":"invented","kind":"skill","trigger":"","effect":"take stones","target":"rival","amount":1,"only":"","cost":""},{"name":"Owl","count":2,"art":"🦉","text":"","source":"invented","kind":"skill","trigger":"","effect":"draw","target":"","amount":2,"only":"","cost":""},{"name":"Beaver","count":1,"art":"🦫","text":"","source":"invented","kind":"skill","trigger":"","effect":"discard stones","target":"rival","amount":2,"only":"","cost":""},{"name":"Snake","count":4,"art":"🐍","text":"","source":"rulebook","kind":"defense","trigger":"trash","effect":"trash","target":"rival","amount":1,"only":"","cost":""},{"name":"Tiger","count":4,"art":"🐅","text":"","source":"rulebook","kind":"defense","trigger":"steal","effect":"steal","target":"rival","amount":1,"only":"","cost":""},{"name":"Turtle","count":2,"art":"🐢","text":"","source":"invented","kind":"defense","trigger":"trash","effect":"block","target":"","amount":1,"only":"","cost":"nap"},{"name":"Dog","count":2,"art":"🐕","text":"","source":"invented","kind":"defense","trigger":"steal","effect":"block","target":"","amount":1,"only":"","cost":"nap"},{"name":"Elephant","count":1,"art":"🐘","text":"","source":"invented","kind":"defense","trigger":"any","effect":"block","target":"","amount":1,"only":"","cost":"stone"},{"name":"Penguin","count":2,"art":"🐧","text":"","source":"invented","kind":"defense","trigger":"egg","effect":"block","target":"","amount":1,"only":"","cost":"nap"},{"name":"Hedgehog","count":1,"art":"🦔","text":"","source":"invented","kind":"defense","trigger":"hand","effect":"block","target":"","amount":1,"only":"","cost":""},{"name":"Skunk","count":2,"art":"🦨","text":"","source":"invented","kind":"defense","trigger":"steal","effect":"flip","target":"rival","amount":1,"only":"","cost":""},{"name":"Octopus","count":2,"art":"🐙","text":"","source":"invented","kind":"defense","trigger":"hand","effect":"take card","target":"rival","amount":1,"only":"","cost":""},{"name":"Crab","count":2,"art":"🦀","text":"","source":"invented","kind":"defense","trigger":"stones","effect":"take stones","target":"rival","amount":1,"only":"","cost":""},{"name":"Goose","count":2,"art":"🪿","text":"","source":"invented","kind":"defense","trigger":"egg","effect":"trash","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Rabbit","count":2,"art":"🐇","text":"","source":"invented","kind":"defense","trigger":"trash","effect":"draw","target":"","amount":2,"only":"","cost":""},{"name":"Squirrel","count":2,"art":"🐿️","text":"","source":"invented","kind":"defense","trigger":"any","effect":"gain stones","target":"","amount":1,"only":"","cost":""},{"name":"Rooster","count":2,"art":"🐓","text":"","source":"invented","kind":"defense","trigger":"steal","effect":"hatch","target":"you","amount":1,"only":"","cost":""},{"name":"Unicorn","count":1,"art":"🦄","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Dragon","count":1,"art":"🐉","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Phoenix","count":1,"art":"🐦‍🔥","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Kraken","count":1,"art":"🦑","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Kitsune","count":1,"art":"🦊","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Mermaid","count":1,"art":"🧜","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Yeti","count":1,"art":"🦍","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Nessie","count":1,"art":"🦕","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Sphinx","count":1,"art":"🦁","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Fairy","count":1,"art":"🧚","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Leviathan","count":1,"art":"🐋","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Fenrir","count":1,"art":"🐺","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Genie","count":1,"art":"🧞","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Simurgh","count":1,"art":"🦚","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Golden Hind","count":1,"art":"🦌","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Basilisk","count":1,"art":"🦎","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""}]},"moves":[],"transcript":[],"branches":[]}','[null, "heuristic"]',0.9);
CREATE TABLE classrooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    token TEXT,                            -- the testers' token that the code stands in for
    created REAL NOT NULL
);
INSERT INTO "classrooms" VALUES(1,'444-444-444','Class 1',NULL,1.79858211034856748582e+09);
CREATE TABLE departures (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "departures" VALUES(1,0,'Tester 0',1.79858211006703758239e+09);
CREATE TABLE devices (
    owner TEXT NOT NULL,                   -- the host, or one guest's browser
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    used REAL NOT NULL,
    PRIMARY KEY (owner, student_id)
);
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
INSERT INTO "events" VALUES(1,0,NULL,'draw',0,'deal','Tester 1 draws Goose, Eagle, Time Heist, Tiger and Field Trip.',1,'Tester 1 draws 5 cards.');
INSERT INTO "events" VALUES(1,1,NULL,'draw',1,'deal','Bot B draws Phoenix, Squirrel, Goat, Tidal Wave and Turtle.',2,'Bot B draws 5 cards.');
INSERT INTO "events" VALUES(1,2,NULL,'turn',0,'turn','Tester 1''s turn begins.',-1,NULL);
INSERT INTO "events" VALUES(1,3,2,'lay',0,'lay','Tester 1 lays Goose as an egg.',1,'Tester 1 lays an egg.');
INSERT INTO "events" VALUES(1,4,2,'draw',0,'draw','Tester 1 draws Hen.',1,'Tester 1 draws 1 card.');
INSERT INTO "events" VALUES(1,5,NULL,'turn',1,'turn','Bot B''s turn begins.',-1,NULL);
INSERT INTO "events" VALUES(1,6,5,'collect',1,'collect','Bot B collects 2 stones.',-1,NULL);
INSERT INTO "events" VALUES(1,7,5,'draw',1,'draw','Bot B draws Clean Sweep.',2,'Bot B draws 1 card.');
INSERT INTO "events" VALUES(1,8,NULL,'turn',0,'turn','Tester 1''s turn begins.',-1,NULL);
INSERT INTO "events" VALUES(1,9,8,'hatch',0,'hatch','Tester 1 hatches Goose.',-1,NULL);
INSERT INTO "events" VALUES(1,10,8,'lay',0,'lay','Tester 1 lays Hen as an egg.',1,'Tester 1 lays an egg.');
INSERT INTO "events" VALUES(1,11,8,'draw',0,'draw','Tester 1 draws Rabbit.',1,'Tester 1 draws 1 card.');
INSERT INTO "events" VALUES(1,12,NULL,'turn',1,'turn','Bot B''s turn begins.',-1,NULL);
INSERT INTO "events" VALUES(1,13,12,'lay',1,'lay','Bot B lays Squirrel as an egg.',2,'Bot B lays an egg.');
INSERT INTO "events" VALUES(1,14,12,'spend',1,'extra-action','Bot B spends a stone on another action.',-1,NULL);
INSERT INTO "events" VALUES(1,15,12,'lay',1,'lay','Bot B lays Turtle as an egg.',2,'Bot B lays an egg.');
INSERT INTO "events" VALUES(1,16,12,'spend',1,'extra-action','Bot B spends a stone on another action.',-1,NULL);
INSERT INTO "events" VALUES(1,17,12,'lay',1,'lay','Bot B lays Goat as an egg.',2,'Bot B lays an egg.');
INSERT INTO "events" VALUES(1,18,12,'draw',1,'draw','Bot B draws Gust and Tiger.',2,'Bot B draws 2 cards.');
INSERT INTO "events" VALUES(1,19,NULL,'end',NULL,'turn-cap','The game stops at its turn cap, with no winner.',-1,NULL);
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
INSERT INTO "flags" VALUES(1,1,0,1,0,'confused','Why did nothing hatch?',1.79858211021992731091e+09);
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
INSERT INTO "lesson_work" VALUES(1,1,'{"written": {"why": "A scripted sample."}}','',1.79858211038361549384e+09,NULL,NULL,NULL,'');
CREATE TABLE marks (
    student_id INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    name TEXT NOT NULL,                    -- of an exercise or a written answer
    points REAL NOT NULL,
    digest TEXT NOT NULL,                  -- of what was marked, so that a later change shows
    PRIMARY KEY (student_id, lesson, name),
    FOREIGN KEY (student_id, lesson) REFERENCES lesson_work ON DELETE CASCADE
);
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    step INTEGER NOT NULL,
    revision INTEGER NOT NULL,             -- the table's, when this row was written
    move TEXT NOT NULL,                    -- JSON, as in a saved game
    PRIMARY KEY (table_id, step)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,6,'{"seat":0,"move":"lay Goose"}');
INSERT INTO "moves" VALUES(1,1,7,'{"seat":1,"move":"collect stones"}');
INSERT INTO "moves" VALUES(1,2,8,'{"seat":0,"move":"lay Hen"}');
INSERT INTO "moves" VALUES(1,3,9,'{"seat":1,"move":"lay Squirrel"}');
INSERT INTO "moves" VALUES(1,4,10,'{"seat":1,"move":"lay Turtle"}');
INSERT INTO "moves" VALUES(1,5,11,'{"seat":1,"move":"lay Goat"}');
CREATE TABLE refusals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    rule TEXT NOT NULL,
    rule_text TEXT NOT NULL,
    move TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "refusals" VALUES(1,0,1,'egg-asleep','An egg does nothing until it hatches.','use Snake',1.7985821102251136303e+09);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    key TEXT UNIQUE,                       -- null where no link opens this seat alone
    name TEXT NOT NULL,
    is_person INTEGER NOT NULL,
    arrived INTEGER NOT NULL,
    bot TEXT,                              -- the bot that plays the seat now, if one does
    always TEXT NOT NULL DEFAULT '[]', owner TEXT,     -- JSON: the cards that answer without asking
    PRIMARY KEY (table_id, seat)
);
INSERT INTO "seats" VALUES(1,0,'11111111111111111111111111111111','Tester 1',1,1,NULL,'["Snake"]','host');
INSERT INTO "seats" VALUES(1,1,NULL,'Bot B',0,1,'heuristic','[]',NULL);
CREATE TABLE starts (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    start TEXT NOT NULL                    -- a saved game with no moves and no transcript
);
INSERT INTO "starts" VALUES(1,'{"petlab":"saved game","format":1,"game":"petopolis","players":2,"names":["A","Bot B"],"bots":null,"seed":7,"options":{"starting_seat":0,"turn_cap":4,"hand_size":5,"mythicals_to_win":3,"stones_when_empty":2,"stones_otherwise":1,"revenge_target":"attacker","recheck_triggers":false,"smaller_hands":false,"benefits_once":false,"top_up_before_spending":false},"position":null,"cards":{"cards":[{"name":"Rockslide","count":3,"art":"🪨","text":"","source":"invented","kind":"event","trigger":"","effect":"trash","target":"rival","amount":1,"only":"","cost":""},{"name":"Tidal Wave","count":3,"art":"🌊","text":"","source":"invented","kind":"event","trigger":"","effect":"trash","target":"rival","amount":2,"only":"ordinary","cost":""},{"name":"Meteor Shower","count":2,"art":"☄️","text":"","source":"invented","kind":"event","trigger":"","effect":"trash","target":"each rival","amount":1,"only":"ordinary","cost":""},{"name":"Tempting Treat","count":3,"art":"🍖","text":"","source":"invented","kind":"event","trigger":"","effect":"steal","target":"rival","amount":1,"only":"","cost":""},{"name":"Picnic Basket","count":3,"art":"🧺","text":"","source":"invented","kind":"event","trigger":"","effect":"steal","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Lullaby","count":3,"art":"🌙","text":"","source":"invented","kind":"event","trigger":"","effect":"flip","target":"anyone","amount":1,"only":"","cost":""},{"name":"Cold Snap","count":1,"art":"❄️","text":"","source":"invented","kind":"event","trigger":"","effect":"flip","target":"each rival","amount":1,"only":"ordinary","cost":""},{"name":"Heat Lamp","count":5,"art":"💡","text":"","source":"invented","kind":"event","trigger":"","effect":"hatch","target":"anyone","amount":1,"only":"","cost":""},{"name":"Homesick","count":2,"art":"🏠","text":"","source":"invented","kind":"event","trigger":"","effect":"return","target":"anyone","amount":1,"only":"","cost":""},{"name":"Sticky Paws","count":3,"art":"🧤","text":"","source":"invented","kind":"event","trigger":"","effect":"take card","target":"rival","amount":1,"only":"","cost":""},{"name":"Gust","count":2,"art":"🌬️","text":"","source":"invented","kind":"event","trigger":"","effect":"discard card","target":"rival","amount":2,"only":"","cost":""},{"name":"Clean Sweep","count":3,"art":"🧹","text":"","source":"invented","kind":"event","trigger":"","effect":"discard card","target":"each rival","amount":1,"only":"ordinary","cost":""},{"name":"Spyglass","count":1,"art":"🔭","text":"","source":"invented","kind":"event","trigger":"","effect":"peek","target":"each rival","amount":1,"only":"","cost":""},{"name":"Time Heist","count":2,"art":"⏰","text":"","source":"invented","kind":"event","trigger":"","effect":"take stones","target":"rival","amount":2,"only":"","cost":""},{"name":"Time Quake","count":1,"art":"🌋","text":"","source":"invented","kind":"event","trigger":"","effect":"discard stones","target":"each rival","amount":2,"only":"","cost":""},{"name":"Lucky Find","count":2,"art":"💎","text":"","source":"invented","kind":"event","trigger":"","effect":"gain stones","target":"","amount":3,"only":"","cost":""},{"name":"Field Trip","count":3,"art":"🎒","text":"","source":"invented","kind":"event","trigger":"","effect":"draw","target":"","amount":3,"only":"","cost":""},{"name":"Cheetah","count":2,"art":"🐆","text":"","source":"publisher","kind":"skill","trigger":"","effect":"top up stones","target":"","amount":2,"only":"","cost":""},{"name":"Shark","count":2,"art":"🦈","text":"","source":"invented","kind":"skill","trigger":"","effect":"trash","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Eagle","count":2,"art":"🦅","text":"","source":"invented","kind":"skill","trigger":"","effect":"steal","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Hen","count":2,"art":"🐔","text":"","source":"invented","kind":"skill","trigger":"","effect":"hatch","target":"anyone","amount":1,"only":"","cost":""},{"name":"Sloth","count":2,"art":"🦥","text":"","source":"invented","kind":"skill","trigger":"","effect":"flip","target":"anyone","amount":1,"only":"","cost":""},{"name":"Kangaroo","count":1,"art":"🦘","text":"","source":"invented","kind":"skill","trigger":"","effect":"return","target":"anyone","amount":1,"only":"","cost":"stone"},{"name":"Raccoon","count":2,"art":"🦝","text":"","source":"invented","kind":"skill","trigger":"","effect":"take card","target":"rival","amount":1,"only":"","cost":"stone"},{"name":"Goat","count":2,"art":"🐐","text":"","source":"invented","kind":"skill","trigger":"","effect":"discard card","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Monkey","count":2,"art":"🐒","text":"","source":"invented","kind":"skill","trigger":"","effect":"take stones","target":"rival","amount":1,"only":"","cost":""},{"name":"Owl","count":2,"art":"🦉","text":"","source":"invented","kind":"skill","trigger":"","effect":"draw","target":"","amount":2,"only":"","cost":""},{"name":"Beaver","count":1,"art":"🦫","text":"","source":"invented","kind":"skill","trigger":"","effect":"discard stones","target":"rival","amount":2,"only":"","cost":""},{"name":"Snake","count":4,"art":"🐍","text":"","source":"rulebook","kind":"defense","trigger":"trash","effect":"trash","target":"rival","amount":1,"only":"","cost":""},{"name":"Tiger","count":4,"art":"🐅","text":"","source":"rulebook","kind":"defense","trigger":"steal","effect":"steal","target":"rival","amount":1,"only":"","cost":""},{"name":"Turtle","count":2,"art":"🐢","text":"","source":"invented","kind":"defense","trigger":"trash","effect":"block","target":"","amount":1,"only":"","cost":"nap"},{"name":"Dog","count":2,"art":"🐕","text":"","source":"invented","kind":"defense","trigger":"steal","effect":"block","target":"","amount":1,"only":"","cost":"nap"},{"name":"Elephant","count":1,"art":"🐘","text":"","source":"invented","kind":"defense","trigger":"any","effect":"block","target":"","amount":1,"only":"","cost":"stone"},{"name":"Penguin","count":2,"art":"🐧","text":"","source":"invented","kind":"defense","trigger":"egg","effect":"block","target":"","amount":1,"only":"","cost":"nap"},{"name":"Hedgehog","count":1,"art":"🦔","text":"","source":"invented","kind":"defense","trigger":"hand","effect":"block","target":"","amount":1,"only":"","cost":""},{"name":"Skunk","count":2,"art":"🦨","text":"","source":"invented","kind":"defense","trigger":"steal","effect":"flip","target":"rival","amount":1,"only":"","cost":""},{"name":"Octopus","count":2,"art":"🐙","text":"","source":"invented","kind":"defense","trigger":"hand","effect":"take card","target":"rival","amount":1,"only":"","cost":""},{"name":"Crab","count":2,"art":"🦀","text":"","source":"invented","kind":"defense","trigger":"stones","effect":"take stones","target":"rival","amount":1,"only":"","cost":""},{"name":"Goose","count":2,"art":"🪿","text":"","source":"invented","kind":"defense","trigger":"egg","effect":"trash","target":"rival","amount":1,"only":"ordinary","cost":""},{"name":"Rabbit","count":2,"art":"🐇","text":"","source":"invented","kind":"defense","trigger":"trash","effect":"draw","target":"","amount":2,"only":"","cost":""},{"name":"Squirrel","count":2,"art":"🐿️","text":"","source":"invented","kind":"defense","trigger":"any","effect":"gain stones","target":"","amount":1,"only":"","cost":""},{"name":"Rooster","count":2,"art":"🐓","text":"","source":"invented","kind":"defense","trigger":"steal","effect":"hatch","target":"you","amount":1,"only":"","cost":""},{"name":"Unicorn","count":1,"art":"🦄","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Dragon","count":1,"art":"🐉","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Phoenix","count":1,"art":"🐦‍🔥","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Kraken","count":1,"art":"🦑","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Kitsune","count":1,"art":"🦊","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Mermaid","count":1,"art":"🧜","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Yeti","count":1,"art":"🦍","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Nessie","count":1,"art":"🦕","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Sphinx","count":1,"art":"🦁","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Fairy","count":1,"art":"🧚","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Leviathan","count":1,"art":"🐋","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Fenrir","count":1,"art":"🐺","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Genie","count":1,"art":"🧞","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Simurgh","count":1,"art":"🦚","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Golden Hind","count":1,"art":"🦌","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""},{"name":"Basilisk","count":1,"art":"🦎","text":"","source":"invented","kind":"mythical","trigger":"","effect":"","target":"","amount":1,"only":"","cost":""}]},"moves":[],"transcript":[],"branches":[]}');
CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    classroom_id INTEGER REFERENCES classrooms ON DELETE CASCADE, -- null for someone in no class
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    token TEXT
);
INSERT INTO "students" VALUES(1,1,'555-555-555','Student 1',NULL);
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
INSERT INTO "surveys" VALUES(1,0,4,NULL,NULL,NULL,'A scripted sample, not a person''s answer.',1.79858211032373118396e+09);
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
INSERT INTO "tables" VALUES(1,'petopolis','6978a696519c90cae5f03294cfda4234','Petopolis for 2, Turn limit: 4','deal',NULL,NULL,'22222222222222222222222222222222',0.0,1.79858211000323534012e+09,11,0,6,4,'[]','[]','turn cap',1.79858211030027484887e+09,1.79858211030061459546e+09,0.0,11);
CREATE INDEX answers_by_table ON answers (table_id, seat);
CREATE INDEX refusals_by_table ON refusals (table_id, seat);
CREATE INDEX flags_by_table ON flags (table_id, seat);
CREATE INDEX students_by_classroom ON students (classroom_id);
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX tables_by_class ON tables (class_id);
CREATE INDEX departures_by_table ON departures (table_id, seat);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',1);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('flags',1);
INSERT INTO "sqlite_sequence" VALUES('classrooms',1);
INSERT INTO "sqlite_sequence" VALUES('students',1);
COMMIT;
PRAGMA application_id = 1885697139;
PRAGMA user_version = 2;
