import type { Match, Tournament } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Arena, emptyField } from "../arena/Arena.tsx";
import { usePlayer } from "../player/hooks.ts";
import { Overlay } from "../player/Overlay.tsx";
import { Scoreboard } from "../player/Scoreboard.tsx";
import { plural } from "../ui/format.ts";
import { useTitle, useWindowEvent } from "../ui/hooks.ts";
import { Bracket, entrantName, pairingOf, Standings } from "./Bracket.tsx";
import { roundName, spacedCode } from "./format.ts";
import { Placeholder } from "./parts.tsx";
import { asOf, presentationOrder } from "./reveal.ts";
import { tournaments, useResource } from "./state.ts";

/** A round robin's places are revealed one at a time from this one up. */
const countdown = 10;

/** How many results have been shown, and after how many reruns: the next has results that nobody has seen. */
function placeInAddress(): { shown: number; reruns: number } {
  const [shown = 0, reruns = 0] = location.hash.match(/\d+/g)?.map(Number) ?? [];
  return { shown, reruns };
}

/** Presents a tournament to a room. It shows no result before the presenter has reached it. */
export function Projector({ id }: { id: string }) {
  const resource = useResource(
    async () => {
      const tournament = await tournaments.get(id);
      const hasBracket = tournament.format === "knockout" && tournament.standings.length > 0;
      return { tournament, matches: hasBracket ? await tournaments.matches(id) : [] };
    },
    [id],
    ({ tournament }) => (tournament.state === "done" && tournament.standings.length > 0 ? 4000 : 1500),
  );
  // The address keeps the place, so that a reload spoils nothing and loses nothing.
  const [place, setPlace] = useState(placeInAddress);
  useEffect(() => history.replaceState(null, "", `#${place.shown}.${place.reruns}`), [place]);
  useTitle(resource.value?.tournament.name ?? "Projector");
  if (!resource.value) return <Placeholder resource={resource} noun="tournament" />;
  const { tournament, matches } = resource.value;
  const { reruns } = tournament;
  const shown = place.reruns === reruns ? place.shown : 0;
  const show = { tournament, shown, setShown: (shown: number) => setPlace({ shown, reruns }) };
  if (matches.length > 0) return <Knockout key={reruns} {...show} matches={matches} />;
  if (tournament.state === "done" && tournament.standings.length > 0) return <Countdown {...show} />;
  return <Lobby tournament={tournament} />;
}

interface ShowProps {
  tournament: Tournament;
  shown: number;
  setShown: (shown: number) => void;
}

interface SlideProps {
  tournament: Tournament;
  heading: string;
  next?: { label: string; go: () => void };
  back?: () => void;
  controls?: ComponentChildren;
  children: ComponentChildren;
}

function Slide({ tournament, heading, next, back, controls, children }: SlideProps) {
  // A presenter's clicker sends Page Down and Page Up.
  useWindowEvent("keydown", (event) => {
    const step = { ArrowRight: next?.go, PageDown: next?.go, ArrowLeft: back, PageUp: back }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    step();
  });
  return (
    <div class="projector night">
      <header>
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <h2 aria-live="polite">{heading}</h2>
      </header>
      <div class="projector-body">{children}</div>
      <footer class="actions">
        <a class="button small" href={`/tournaments/${tournament.id}`}>
          Leave
        </a>
        <button type="button" class="button small" onClick={() => document.documentElement.requestFullscreen?.()}>
          Full screen
        </button>
        {controls}
        <button type="button" class="button small" disabled={!back} onClick={back}>
          Back
        </button>
        <button type="button" class="button primary" disabled={!next} onClick={next?.go}>
          {next?.label ?? "Next"}
        </button>
      </footer>
    </div>
  );
}

function Lobby({ tournament }: { tournament: Tournament }) {
  const { state, code, entrants, decided, matches } = tournament;
  const headings = {
    open: plural(entrants.length, "entrant"),
    starting: "The last bots are building…",
    running: `${decided} of ${matches} matches played…`,
    held: "The server could not play a match, so the organiser must step in",
    done: "The results are not published yet",
  };
  return (
    <Slide tournament={tournament} heading={headings[state]}>
      {state === "open" && code && (
        <p class="league-code">
          {location.host}/join/<b>{spacedCode(code)}</b>
        </p>
      )}
      <ul class="projector-names">
        {entrants.map((entrant) => (
          <li key={entrant.id} class={entrant.state === "ready" ? "" : "hint"}>
            <bdi>{entrant.name}</bdi>
          </li>
        ))}
      </ul>
    </Slide>
  );
}

function Countdown({ tournament, shown, setShown }: ShowProps) {
  const { standings } = tournament;
  const hidden = Math.max(Math.min(countdown, standings.length) - shown, 0);
  return (
    <Slide
      tournament={tournament}
      heading={hidden > 0 ? `The top ${hidden} to come` : `${entrantName(tournament, standings[0]?.entrant ?? 0)} wins`}
      next={hidden > 0 ? { label: `Reveal place ${hidden}`, go: () => setShown(shown + 1) } : undefined}
      back={shown > 0 ? () => setShown(shown - 1) : undefined}
    >
      <Standings tournament={tournament} lines={standings.slice(hidden)} brief />
    </Slide>
  );
}

function Knockout({ tournament, matches, shown, setShown }: ShowProps & { matches: Match[] }) {
  const [watching, setWatching] = useState(false);
  const [speed, setSpeed] = useState(2);
  const match = presentationOrder(matches)[shown];
  useEffect(() => {
    document.querySelector(".match[aria-current]")?.scrollIntoView({ block: "center" });
  }, [shown, watching]);
  const reveal = {
    label: "Show the result",
    go() {
      setWatching(false);
      setShown(shown + 1);
    },
  };
  const pairing = match && pairingOf(tournament, match);
  const heading = match
    ? `${roundName(match.round, tournament.stages)}: ${pairing}${match.held ? " is held" : ""}`
    : `${entrantName(tournament, matches.at(-1)?.winner ?? 0)} wins`;
  if (watching && match?.watchToken) {
    const faster = (
      <button type="button" class="button small" onClick={() => setSpeed(speed === 16 ? 1 : speed * 2)}>
        Speed {speed}×
      </button>
    );
    return (
      <Slide tournament={tournament} heading={heading} next={reveal} back={() => setWatching(false)} controls={faster}>
        <Duel token={match.watchToken} speed={speed} />
      </Slide>
    );
  }
  const playable = match?.versions && match.watchToken;
  const skip = playable && (
    <button type="button" class="button small" onClick={reveal.go}>
      Skip to the result
    </button>
  );
  // The round of the last result stays in view, so that the room sees it.
  const firstRound = presentationOrder(matches)[shown - 1]?.round ?? 0;
  return (
    <Slide
      tournament={tournament}
      heading={heading}
      next={playable ? { label: "Play the match", go: () => setWatching(true) } : match?.outcome && reveal}
      back={shown > 0 ? () => setShown(shown - 1) : undefined}
      controls={skip}
    >
      <Bracket
        tournament={tournament}
        matches={asOf(matches, shown).filter(({ round }) => round >= Math.min(firstRound, tournament.stages - 3))}
        current={match}
      />
    </Slide>
  );
}

/** The field and the running score. A timeline would give away how the battle goes. */
function Duel({ token, speed }: { token: string; speed: number }) {
  const player = usePlayer(token, {});
  player.speed = speed;
  player.showPaint = false;
  return (
    <div class="projector-duel">
      <div class="screen">
        <Arena player={player} label="The battlefield. The scoreboard gives each tank's energy and score." />
        <Overlay player={player} />
      </div>
      <div>
        {player.scene && <h3>{`Round ${player.scene.frame.round + 1} of ${player.feed.battle?.rounds}`}</h3>}
        <Scoreboard player={player} seats={(player.feed.battle ?? emptyField).seats} />
      </div>
    </div>
  );
}
