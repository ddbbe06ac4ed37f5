from tests.tables import store  # noqa: F401  (a fixture)
