"""What runs in a visitor's browser. It is plain Python, so tests run it without one."""
