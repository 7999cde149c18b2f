import { isUnderWay, type Lobby, type LobbyRequest, type RoomSeat } from "gunheat-client";
import { useId, useState } from "preact/hooks";
import { teamLetter } from "../arena/colors.ts";
import { leaderEnergy, usualEnergy } from "../arena/energy.ts";
import { useHouseSearch } from "../house/house.ts";
import { server } from "../server.ts";
import { useRequest } from "../ui/Action.tsx";
import { useFetched } from "../ui/hooks.ts";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { Section } from "../ui/Page.tsx";
import { DriverKeys } from "./KeyHelp.tsx";
import { lineUpState, memberOf } from "./rooms.ts";
import { StartBar, type StartBarProps } from "./StartBar.tsx";

const teams = [1, 2, 3, 4];
const seatsAtAKeyboard = 2;
const leadersBonus = `starts with ${leaderEnergy} energy, not ${usualEnergy}`;

/** The line-up of the next battle. */
export function Seats(startBar: StartBarProps) {
  const { room, lobby } = startBar;
  const { alert, attempt } = useRequest(lineUpState(lobby));
  const ask = (request: LobbyRequest) => attempt(() => room.ask(request));
  const mine = lobby.seats.filter(({ member }) => member === lobby.you);
  const sit = mine.length < seatsAtAKeyboard && (
    <button type="button" class="button small" onClick={() => ask({ type: "sit", team: mine[0]?.team })}>
      <Icon name="plus" /> {mine.length === 0 ? "Take a seat" : "Share this keyboard"}
    </button>
  );
  return (
    <Section title={isUnderWay(lobby) ? "Next battle's seats" : "Seats"} actions={sit}>
      <ul class="rows">
        {lobby.seats.map((seat) => (
          <SeatRow key={seat.id} seat={seat} lobby={lobby} ask={ask} />
        ))}
        {lobby.seats.length === 0 && <li class="hint">Nobody has a seat.</li>}
        {lobby.settings.randomTeams > 0 && <li class="hint">Each team's leader is drawn too, and {leadersBonus}.</li>}
        {lobby.host === lobby.you && <AddBot ask={ask} />}
        {alert && <li>{alert}</li>}
      </ul>
      {!lobby.battle && <StartBar {...startBar} />}
    </Section>
  );
}

type Ask = (request: LobbyRequest) => Promise<boolean>;

function SeatRow({ seat, lobby, ask }: { seat: RoomSeat; lobby: Lobby; ask: Ask }) {
  const { id, name, team, bot, teamSize } = seat;
  const member = memberOf(lobby, seat.member);
  const movable = lobby.host === lobby.you || seat.member === lobby.you;
  const dealt = lobby.settings.randomTeams > 0;
  const leads = !dealt && team > 0 && lobby.seats.find((other) => other.team === team) === seat;
  const mine = lobby.seats.filter(({ member }) => member === lobby.you);
  return (
    <li class="seat">
      <div class="row-main">
        <bdi class="row-title">{name}</bdi> {seat.member === lobby.you && <span class="tag">★ you</span>}{" "}
        {mine.length > 1 && mine.includes(seat) && <DriverKeys driver={mine.indexOf(seat)} />}
      </div>
      {bot && <span class="chip plain">{teamSize ? `team of ${teamSize} bots` : "bot"}</span>}
      {member?.id === lobby.host && <span class="chip">host</span>}
      {member && member.id !== lobby.host && (
        <span class={`chip ${member.ready ? "good" : "plain"}`}>{member.ready ? "ready" : "not ready"}</span>
      )}
      <select
        aria-label={`Team of ${name}`}
        disabled={!movable || dealt}
        value={dealt ? 0 : team}
        onChange={({ currentTarget }) => ask({ type: "team", seat: id, team: Number(currentTarget.value) })}
      >
        <option value={0}>{dealt ? "Random" : "Alone"}</option>
        {teams.map((team) => (
          <option key={team} value={team}>
            Team {teamLetter(team)}
          </option>
        ))}
      </select>
      {movable ? (
        <IconButton
          icon="close"
          label={`Remove the seat of ${name}`}
          onClick={() => ask({ type: "stand", seat: id })}
        />
      ) : (
        <span class="seat-gap" />
      )}
      {leads && (
        <p class="hint row-extra">
          Team {teamLetter(team)}'s leader {leadersBonus}.
        </p>
      )}
    </li>
  );
}

async function suggestions(): Promise<string[]> {
  const [mine, samples] = await Promise.all([server.myBots(), server.samples()]);
  return [...mine, ...samples].map(({ id }) => id);
}

function AddBot({ ask }: { ask: Ask }) {
  const [search, setSearch] = useState("");
  const ids = [...(useFetched(suggestions).value ?? []), ...useHouseSearch(search).map(({ id }) => id)];
  const list = useId();
  async function add(form: HTMLFormElement) {
    const typed = String(new FormData(form).get("bot")).trim();
    const bot = ids.find((id) => id.endsWith(`/${typed}`)) ?? (typed || "sample/walls");
    if (await ask({ type: "addBot", bot })) form.reset();
  }
  return (
    <li>
      <form
        class="add-bot"
        onSubmit={(event) => {
          event.preventDefault();
          void add(event.currentTarget);
        }}
      >
        <input
          name="bot"
          list={list}
          aria-label="Bot"
          placeholder="sample/walls"
          autocomplete="off"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <datalist id={list}>
          {ids.map((id) => (
            <option key={id} value={id} />
          ))}
        </datalist>
        <button type="submit" class="button">
          <Icon name="plus" /> Add a bot
        </button>
      </form>
    </li>
  );
}
