"""The host's page: open tables, look after them, and learn from them."""
