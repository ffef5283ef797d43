import signal

import pytest

from bartgraphsumm.cli import _tidy_on_termination


def test_a_second_termination_does_not_break_off_the_tidying():
    tidied = []

    def command():
        with _tidy_on_termination():
            try:
                signal.raise_signal(signal.SIGTERM)
            finally:
                signal.raise_signal(signal.SIGTERM)
                tidied.append(True)

    with pytest.raises(SystemExit, match="143"):
        command()
    assert tidied
