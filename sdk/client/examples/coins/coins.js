// Coins: each player steers a disc, and the first to collect five coins wins.
import { joinGame } from "gunheat-client";

const width = 640;
const height = 480;
const radius = 16;
const coinsToWin = 5;
const colors = ["#5aa9ff", "#ff7a6b", "#63d68b", "#c792ff"];

// The rules. Every page plays them, so they use only the step and match.random().

function randomPoint(match) {
  return {
    x: radius + Math.floor(match.random() * (width - 2 * radius)),
    y: radius + Math.floor(match.random() * (height - 2 * radius)),
  };
}

function start(match) {
  return {
    discs: match.players.map(() => ({ ...randomPoint(match), vx: 0, vy: 0, coins: 0, dashAt: 0 })),
    coin: randomPoint(match),
  };
}

function step(state, { number, actions, inputs }, match) {
  for (const { seat, action } of actions) {
    if (action === "dash") dash(state.discs[seat], number);
  }
  for (const [seat, disc] of state.discs.entries()) {
    if (inputs[seat].pressed.includes("Space")) dash(disc, number);
    steer(disc, inputs[seat]);
    move(disc);
    if (distance(disc, state.coin) < radius + 8) {
      disc.coins++;
      state.coin = randomPoint(match);
    }
  }
  const scores = state.discs.map((disc) => disc.coins);
  if (scores.includes(coinsToWin)) match.end(scores);
}

// Math.sqrt gives the same bits in every browser, and Math.hypot need not.
function distance(a, b) {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

function steer(disc, input) {
  const held = (key) => (input.keys.includes(key) ? 1 : 0);
  const byKeys = {
    x: disc.x + held("ArrowRight") - held("ArrowLeft"),
    y: disc.y + held("ArrowDown") - held("ArrowUp"),
  };
  const target = input.buttons ? input : byKeys;
  const length = distance(disc, target);
  if (length === 0) return;
  disc.vx += (2 * (target.x - disc.x)) / length;
  disc.vy += (2 * (target.y - disc.y)) / length;
}

function dash(disc, stepNumber) {
  if (stepNumber < disc.dashAt) return;
  disc.dashAt = stepNumber + 60;
  disc.vx *= 4;
  disc.vy *= 4;
}

function move(disc) {
  disc.vx *= 0.8;
  disc.vy *= 0.8;
  disc.x = Math.max(radius, Math.min(disc.x + disc.vx, width - radius));
  disc.y = Math.max(radius, Math.min(disc.y + disc.vy, height - radius));
}

// The page.

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");

export const game = await joinGame({
  server: import.meta.resolve("gunheat-client"),
  name: "Coins",
  stepMs: 33,
  maxPlayers: colors.length,
  lobby: document.querySelector("aside"),
  start,
  step,
});
game.mirror(canvas);

document.querySelector("main button").onclick = () => {
  game.send("dash");
  canvas.focus();
};

function circle({ x, y }, size, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, size, 0, 2 * Math.PI);
  pen.fill();
}

function write(text, x, y, size, color) {
  pen.font = `${size}px system-ui`;
  pen.textAlign = "center";
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}

function draw() {
  requestAnimationFrame(draw);
  pen.clearRect(0, 0, width, height);
  if (!game.match) {
    write("Coins", width / 2, height / 2, 48, "gold");
    return;
  }
  const { state, players, ending } = game.match;
  circle(state.coin, 8, "gold");
  for (const [seat, disc] of state.discs.entries()) {
    if (seat === game.seat) circle(disc, radius + 3, "white");
    circle(disc, radius, colors[seat]);
    write(disc.coins, disc.x, disc.y + 6, 18, "black");
    write(players[seat].name, disc.x, disc.y + (disc.y < 50 ? 36 : -24), 13, "white");
  }
  if (!ending) return;
  pen.fillStyle = "#000a";
  pen.fillRect(0, 0, width, height);
  write(`${players[ending.scores.indexOf(coinsToWin)].name} wins`, width / 2, height / 2, 36, "gold");
}
draw();
