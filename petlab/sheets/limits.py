"""How large a card sheet may be. The limits on rows and copies are the deck's own, in `engine.cards`."""

from petlab.engine.files import MAX_UPLOAD

MEGABYTE = 1_000_000

MAX_BYTES = MAX_UPLOAD
MAX_UNPACKED = 20 * MEGABYTE
MAX_TABS = 50
# These count the whole file, so they leave room for notes and for tabs that hold no cards.
MAX_FILLED_ROWS = 20_000
MAX_FILLED_CELLS = 100_000
MAX_COLUMNS = 1024
MAX_XML_TAGS = 600_000
MAX_FAULTS = 500
