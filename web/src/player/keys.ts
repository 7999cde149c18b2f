import type { Player } from "./player.ts";

interface Shortcut {
  /** Each key's name for people, and its KeyboardEvent.key. */
  keys: Record<string, string>;
  does: string;
  /** direction is -1 for the first of two keys, and 1 otherwise. */
  run(player: Player, direction: 1 | -1, shift: boolean): void;
}

export const shortcuts: Shortcut[] = [
  { keys: { Space: " " }, does: "Play or pause", run: (player) => player.toggle() },
  {
    keys: { "←": "ArrowLeft", "→": "ArrowRight" },
    does: "Step one tick; with Shift, 30",
    run: (player, direction, shift) => player.step(direction * (shift ? 30 : 1)),
  },
  {
    keys: { "[": "[", "]": "]" },
    does: "Previous or next round",
    run: (player, direction) => player.skipRound(direction),
  },
  { keys: { "<": "<", ">": ">" }, does: "Slower or faster", run: (player, direction) => player.changeSpeed(direction) },
  { keys: { "−": "-", "+": "+" }, does: "Zoom out or in", run: (player, direction) => player.changeZoom(direction) },
  { keys: { R: "r" }, does: "Play from the start", run: (player) => player.replay() },
  { keys: { L: "l" }, does: "Jump to live, or to the end", run: (player) => player.goLive() },
  { keys: { P: "p" }, does: "Show or hide your bot's paint", run: (player) => player.togglePaint() },
  { keys: { K: "k" }, does: "Show only what your bot knows", run: (player) => player.toggleKnown() },
  {
    keys: { B: "b", N: "n" },
    does: "Previous or next hit, skip or fault",
    run: (player, direction) => player.skipToMark(direction),
  },
  { keys: { F: "f" }, does: "Full screen", run: () => toggleFullScreen() },
];

/** The keys that + < > share on most keyboards. */
const unshifted: Record<string, string> = { "=": "+", ",": "<", ".": ">" };

export function handleKey(player: Player, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
  const key = unshifted[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (/^\d$/.test(key)) {
    const seat = Number(key) - 1;
    player.follow(player.feed.battle?.seats[seat] ? seat : undefined);
    return;
  }
  for (const { keys, run } of shortcuts) {
    const codes = Object.values(keys);
    if (!codes.includes(key)) continue;
    event.preventDefault();
    run(player, codes.length > 1 && codes[0] === key ? -1 : 1, event.shiftKey);
  }
}

/** Typing, pressing a button and scrolling a table come before the player's keys. */
function belongsToTarget(event: KeyboardEvent): boolean {
  // The editor is in a shadow root, which hides the true target.
  const [target] = event.composedPath();
  const { key } = event;
  if (!(target instanceof Element)) return false;
  const takesKeys = "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable], dialog, .cm-editor";
  if (target.closest(takesKeys)) return true;
  if (key === " ") return target.closest("button, summary, [type=checkbox]") !== null;
  return key.startsWith("Arrow") && target.matches(".scrolls, [role=tab]");
}

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.querySelector(".viewer, .stage")?.requestFullscreen();
}
