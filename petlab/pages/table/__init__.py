"""The table: a match as a seat sees it, and the pages that set one up or join one."""
