import type { Room } from "../room.ts";
import { choice, element, fill } from "./elements.ts";
import type { Game } from "./game.ts";
import { LobbyPanel } from "./lobby-panel.ts";
import type { Replay } from "./replay.ts";

/** :where() counts for nothing in CSS, so any rule of the page's own wins. */
const style = `
:where(.gunheat) { display: grid; gap: 0.75em; align-content: start; overflow-wrap: anywhere; }
:where(.gunheat > *) { margin: 0; }
:where(.gunheat > :empty:not(input)) { display: none; }
:where(.gunheat :is(form, li, .gunheat-row)) { display: flex; flex-wrap: wrap; gap: 0.4em; align-items: center; }
:where(.gunheat form > input, .gunheat li > :first-child) { flex: 1; min-width: 6em; }
:where(.gunheat :is(button, input, select)) { font: inherit; }
:where(.gunheat ul) { display: grid; gap: 0.4em; padding: 0; }
:where(.gunheat [role="status"]) { font-weight: bold; }
:where(.gunheat [role="alert"]) { border-left: 3px solid #d33; padding-left: 0.5em; }
:where(.gunheat [role="log"]) { max-height: 10em; overflow-y: auto; }
:where(.gunheat [role="log"] i) { opacity: 0.7; }`;

const refreshMs = 200;
const speeds = [0, 0.25, 0.5, 1, 2, 4, 16, 64];

function prepare(parent: HTMLElement): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  document.adoptedStyleSheets = [sheet, ...document.adoptedStyleSheets];
  parent.classList.add("gunheat");
}

const newRoomLink = () => element("a", { href: location.pathname + location.search }, "Open a new room");

export function showFailure(parent: HTMLElement, error: unknown): void {
  prepare(parent);
  const reason = error instanceof Error ? error.message : String(error);
  fill(parent, element("p", { role: "alert" }, reason.charAt(0).toUpperCase() + reason.slice(1)), newRoomLink());
}

/** Shows a game's lobby and chat in an element, or the controls of its replay. */
export function showPanel<State>(parent: HTMLElement, game: Game<State>): void {
  prepare(parent);
  const panel = game.replay ? replayPanel(parent, game.replay) : new LobbyPanel(parent, game, game.room as Room);
  const timer = setInterval(refresh, refreshMs);
  function refresh(): void {
    if (!game.failure) {
      panel.refresh();
      return;
    }
    clearInterval(timer);
    game.removeEventListener("change", refresh);
    showFailure(parent, game.failure);
  }
  game.addEventListener("change", refresh);
  refresh();
}

function replayPanel<State>(parent: HTMLElement, replay: Replay<State>): { refresh(): void } {
  const { players, scores, steps } = replay.record;
  const status = element("p", { role: "status", ariaLive: "off" });
  const timeline = element("input", { type: "range", ariaLabel: "Timeline", max: String(steps), value: "0" });
  timeline.oninput = () => replay.seek(timeline.valueAsNumber);
  const names = speeds.map((speed) => (speed === 0 ? "Paused" : `${speed}×`));
  const speed = choice("Speed", names, speeds.indexOf(replay.speed), (index) => {
    replay.speed = speeds[index] ?? 1;
  });
  const rows = players.map(({ name }, seat) => element("li", {}, element("bdi", {}, name), `${scores?.[seat] ?? ""}`));
  fill(parent, status, timeline, speed, element("ul", {}, ...rows), newRoomLink());
  return {
    refresh() {
      status.textContent = `Replay: step ${replay.match.steps} of ${steps}`;
      if (!timeline.matches(":active")) timeline.valueAsNumber = replay.match.steps;
    },
  };
}
