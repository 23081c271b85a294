import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


class Trial:
    """Runs the command on a file that holds some data, or some text."""

    def __init__(self, path):
        self.path = path

    def printed(self, content, *arguments):
        self.path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        output = StringIO()
        call_command("trial", str(self.path), *arguments, stdout=output)
        return output.getvalue()

    def runs(self, content, runs=1, seed=1):
        lines = self.printed(content, "--json", f"--runs={runs}", f"--seed={seed}").splitlines()
        assert len(lines) == runs
        return [json.loads(line) for line in lines]

    def units(self, content):
        return self.runs(content)[0]["units"]

    def refusal(self, content, *arguments):
        with pytest.raises(CommandError) as caught:
            self.printed(content, *arguments)
        assert caught.value.returncode == 2
        assert "\n" not in str(caught.value)
        return str(caught.value)


@pytest.fixture
def trial(tmp_path):
    return Trial(tmp_path / "trial.json")
