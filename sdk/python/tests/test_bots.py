from pathlib import Path

import pytest

from gunheat.client import ApiError, Client

BOT = 'import { Robot } from "gunheat"; export default class extends Robot { run() { %s } }'


def test_a_bot_is_practised_with_chosen_and_renamed(server: str, tmp_path: Path) -> None:
    path = tmp_path / "bot.js"
    with Client(server) as client:
        path.write_text(BOT % "")
        first = client.upload_bot("tank", path, after=0)
        path.write_text(BOT % 'throw new Error("an experiment");')
        with pytest.raises(ApiError, match="already have"):
            client.upload_bot("tank", path, after=0)
        practice = client.upload_bot("tank", path, practice=True)
        assert (practice.version.number, practice.version.practice, practice.active) == (2, True, first.version)

        battle = client.start_battle([practice, practice.id], rounds=1, inactivity_ticks=1, pace=0)
        assert [len(bot.faults) for bot in client.wait(battle).bots] == [1, 0]

        assert client.choose_version("tank", 2).active.number == 2
        renamed = client.rename_bot("tank", "tiger")
        assert (renamed.name, renamed.key) == ("tiger", first.key)
        with pytest.raises(ApiError, match="must start with a letter or a digit"):
            client.upload_bot("..", path)
