"""The balance lab: its page, its form, and how results are drawn."""
