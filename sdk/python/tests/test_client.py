import dataclasses
import io
import math
import socket
import zipfile
from contextlib import closing, suppress
from itertools import islice

import numpy as np
import pandas
import pytest
from proxy import BreakingProxy
from support import frames_of

from gunheat.client import ApiError, BattleFailedError, BuildError, Client, read_replay
from gunheat.client._decode import decode
from gunheat.client._upload import pack
from gunheat.client.frames import Frame

ECHO = """import { Robot } from "gunheat";
import { reply } from "./target/words.js";
export default class extends Robot {
  run() { for (;;) { console.log("tick", this.time); this.turnGunRight(20); } }
  onOwnerMessage(e) { this.sendToOwner(reply(e.message)); }
}"""


@pytest.fixture(scope="module")
def client(server):
    with Client(server) as client:
        yield client


@pytest.fixture(scope="module")
def echo(client, tmp_path_factory):
    folder = tmp_path_factory.mktemp("echo")
    for name, text in {
        "bot.js": ECHO,
        "target/words.js": "export const reply = (heard) => ({ heard });",
        ".env": "SECRET=1",
        "tools/pyvenv.cfg": "",
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return client.upload_bot("my echo 2.0", folder)


@pytest.fixture(scope="module")
def finished(client, echo, tmp_path_factory):
    """A battle, its result and its replay."""
    battle = client.start_battle([echo, "sample/tracker"], rounds=2, seed=4, pace=0)
    result = client.wait(battle, timeout=300)
    path = tmp_path_factory.mktemp("replay") / "a.gunheat"
    return battle, result, client.download_replay(battle.watch_url, path, logs=True)


def test_a_download_has_private_parts_only_when_asked(client, finished, tmp_path):
    battle, _, with_logs = finished
    assert any("private" in frame for frame in frames_of(with_logs))
    assert not any("private" in frame for frame in frames_of(client.download_replay(battle, tmp_path / "a.gunheat")))


def test_a_folder_is_uploaded_without_its_clutter(client, echo):
    assert (echo.name, echo.version.state, echo.active.number) == ("my echo 2.0", "ready", 1)
    assert [file["path"] for file in client.request("GET", f"/bots/{echo.id}/files")["files"]] == [
        "bot.js",
        "target/words.js",
    ]


def test_a_failed_build_names_the_line(client, tmp_path):
    (tmp_path / "bad.js").write_text("\nexport default class {{")
    with pytest.raises(BuildError, match=r"bad\.js:2:\d+: error") as failure:
        client.upload_bot("bad", tmp_path / "bad.js")
    assert failure.value.bot.version.diagnostics[0].source == "export default class {{"


def test_packing_leaves_out_what_the_server_would(tmp_path):
    for name in ("bot.rs", "Cargo.toml", "target/big", "README.md", "bot.rs~", "env/pyvenv.cfg", "build/aim.rs"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    _, content = pack(tmp_path)
    assert sorted(zipfile.ZipFile(io.BytesIO(content)).namelist()) == ["Cargo.toml", "bot.rs", "build/aim.rs"]


def test_a_setting_that_the_client_does_not_know_reaches_the_server(client):
    with pytest.raises(ApiError, match="noSuchSetting"):
        client.start_battle(["sample/duck", "sample/duck"], no_such_setting=1)


def test_a_watch_gives_every_frame_across_broken_sockets(client, server, finished):
    battle, result, replay = finished
    truth = [decode(Frame, frame) for frame in frames_of(replay)]
    with closing(BreakingProxy(server, 30_000)) as proxy, Client(proxy.url, client.token) as flaky:
        watch, changes = flaky.watch(battle), []
        watch.on_change("tanks.*.energy", lambda change: changes.append((change.frame.seq, change.path, change.new)))
        frames = list(watch)
    assert proxy.cuts > 0
    assert frames == truth and len(frames) == result.ticks
    assert any(frame.private for frame in frames) and any(frame.impacts for frame in frames)
    assert (watch.result, watch.battle.seats[1].name) == (result, "tracker")
    assert changes == [
        (frame.seq, ("tanks", seat, "energy"), tank.energy)
        for frame in truth
        for seat, tank in enumerate(frame.tanks)
        if frame.seq == 0 or tank.energy != truth[frame.seq - 1].tanks[seat].energy
    ]


def test_a_watch_keeps_its_place_and_its_bounds(client, finished):
    with client.watch(finished[0].watch_token, start=10, stop=20, seat=0) as watch:
        first, rest = list(islice(watch, 3)), list(watch)
    assert [frame.seq for frame in first + rest] == list(range(10, 20))
    assert len(rest[0].tanks) == 1 and math.isnan(rest[0].tanks[0].score)
    with pytest.raises(dataclasses.FrozenInstanceError):
        rest[0].tick = 1
    with pytest.raises(ValueError, match="in place of 'gunHeat', it has state, x"):
        watch.on_change("tanks.0.gunHeat", print)


def test_a_running_bot_answers_a_message_in_the_mailbox(client, echo):
    newest = client.request("GET", "/me")["mailbox"]["newest"]
    battle = client.start_battle([echo, "sample/duck"], rounds=100, pace=30)
    watch = client.watch(battle)
    next(iter(watch))
    receipt = client.tell_bot(battle, data={"go": [1, None]}, id="first")
    assert client.tell_bot(battle, data={"go": [1, None]}, id="first") == receipt
    answer = next(message for message in client.mailbox(newest) if message.type == "message")
    assert (answer.battle, answer.data) == (battle.id, {"heard": {"go": [1, None]}})
    assert answer in client.messages()
    client.mark_read(answer.seq)
    assert client.request("GET", "/me")["mailbox"]["read"] == answer.seq

    with pytest.raises(TimeoutError, match="still running"):
        client.wait(battle, timeout=0)
    client.cancel(battle)
    for ending in watch.wait, lambda: client.wait(battle):
        with pytest.raises(BattleFailedError):
            ending()


def test_refusals_say_why(client, server):
    with pytest.raises(ApiError, match="sample/nobody"):
        client.start_battle(["sample/nobody", "sample/duck"])
    with pytest.raises(ApiError) as refusal:
        client.watch("unknown").wait()
    assert refusal.value.status == 4404
    with Client(server, "wrong") as stranger, pytest.raises(ApiError) as refusal:
        next(stranger.mailbox())
    assert refusal.value.status in (401, 4401)


def test_patience_with_a_dead_server_runs_out():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with Client(f"http://127.0.0.1:{deaf.getsockname()[1]}", patience=0.1) as client:
            for call in client.messages, client.watch("token").wait:
                with pytest.raises(ApiError, match="no answer"):
                    call()


def test_the_environments_token_goes_only_to_its_own_server(monkeypatch):
    monkeypatch.setenv("GUNHEAT_URL", "http://127.0.0.1:1/")
    monkeypatch.setenv("GUNHEAT_TOKEN", "secret")
    assert (Client().token, Client("http://127.0.0.1:2").token) == ("secret", None)


def test_a_replay_becomes_tables(finished, tmp_path):
    _, result, path = finished
    replay, frames = read_replay(path), frames_of(path)
    tanks, bullets, impacts = map(pandas.DataFrame, (replay.tanks, replay.bullets, replay.impacts))
    assert replay.result == result
    assert tanks[tanks.seat == 1].gun_heading.tolist() == [frame["tanks"][1]["gunHeading"] for frame in frames]
    assert tanks.decided.sum() == 2 * 2 * 151
    assert len(bullets) == sum(len(frame["bullets"]) for frame in frames) > 0
    assert impacts[impacts.type == "death"][["round", "seat", "other"]].values.tolist() == [[0, 0, -1], [1, 0, -1]]

    (tmp_path / "cut.gunheat").write_bytes(path.read_bytes()[:100])
    with pytest.raises(ValueError, match=r"cut\.gunheat: .*cut short"):
        read_replay(tmp_path / "cut.gunheat")


def test_a_frame_whose_callback_was_interrupted_is_not_lost(client, finished):
    def interrupt(change):
        if change.frame.seq in (4, 9):
            raise KeyboardInterrupt

    seen = []
    with client.watch(finished[0], stop=10) as watch:
        watch.on_change("seq", interrupt)
        for _ in range(3):
            with suppress(KeyboardInterrupt):
                for frame in watch:
                    seen.append(frame.seq)
    assert seen == list(range(10))


def test_a_setting_may_be_a_numpy_number(client):
    battle = client.start_battle(["sample/walls", "sample/duck"], rounds=1, seed=np.int64(7), pace=0)
    assert client.wait(battle).seed == 7
