"""Asks the real GNU Backgammon."""

import json
import subprocess

from tests.needs import GNUBG


def ask_gnubg(folder, scripts, answer):
    """For each list of commands, the value of the Python expression `answer` after them. Also the output."""
    program = folder / "ask.py"
    program.write_text(
        "import json\n"
        "for command in ('set confirm new off', 'set player 0 human', 'set automatic game off'):\n"
        "    gnubg.command(command)\n"
        "answers = []\n"
        f"for script in {scripts!r}:\n"
        "    for command in script:\n"
        "        gnubg.command(command)\n"
        f"    answers.append({answer})\n"
        f"with open({str(folder / 'answers.json')!r}, 'w') as file:\n"
        "    json.dump(answers, file)\n"
    )
    done = subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc", "--python", program],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        timeout=60,
        check=True,
    )
    output = done.stdout.decode(errors="replace")
    assert (folder / "answers.json").exists(), output[-2000:]
    return json.loads((folder / "answers.json").read_text()), output
