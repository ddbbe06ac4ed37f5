import pytest

from petlab.cli import main


@pytest.fixture
def command(capsys):
    """`command("lab", folder)` runs petlab in this process. Returns its exit status, output and errors."""

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return stop.value.code, *capsys.readouterr()

    return run
