"""Use an installed copy of the kit, from an empty folder outside the checkout."""

import random
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pensionati
from pensionati import Game, Table, bots, read_game, write_game

CHECKOUT = Path(__file__).resolve().parents[1]
assert CHECKOUT not in Path(pensionati.__file__).resolve().parents

game, rng = Game(seed=1), random.Random(1)
table = Table(game)
while not game.result:
    game.play(bots.racer(game.view(), rng))
write_game(game, "game.json")
table.show(read_game("game.json"))
assert game.result.sentence() in table.hand_panel.surface.html
assert "image/png" in table._repr_mimebundle_()
assert table.errors == []
table.close()

# JupyterLab takes the option, prints its version and stops.
command = Path(sys.executable).with_name("pensionati")
subprocess.run([command, "lab", "--version"], check=True, stdout=subprocess.DEVNULL)
listed = subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT / "notebooks", text=True)
assert [name for name in listed.splitlines() if not Path(name).is_file()] == []

# The app's page and every script that it names come with the package.
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
with pensionati.host_game(port=0) as hosted:
    page = direct.open(hosted.link).read().decode()
    scripts = set(re.findall(r"static/\w+\.(?:js|css)", page))
    assert len(scripts) >= 7
    assert all(direct.open(hosted.link + name).read() for name in scripts)

for name in pensionati.__all__:
    getattr(pensionati, name)
print(f"The installed copy played {len(game.history)} moves and showed a table.")
