"""`petlab publish`: a static site whose pages run in the visitor's browser.

This folder builds it. `browser` is the Python that runs there, and `static` the files around that.
"""
