import { useEffect } from "preact/hooks";
import { Arena } from "../arena/Arena.tsx";
import { usePlayer } from "../player/hooks.ts";
import { linkTo } from "../player/link.ts";
import { StatusCard } from "../player/Overlay.tsx";
import { server } from "../server.ts";
import { Code } from "../ui/Code.tsx";
import { useFetched } from "../ui/hooks.ts";
import { IconButton } from "../ui/Icon.tsx";
import wholeBot from "./whole-bot.js.txt";

const loadShowcase = () => server.showcase();

/** Far enough into a round for bullets to be in the air. */
const stillPicture = { round: 0, tick: 80 };

const promises = [
  ["Robocode's rules, exactly", "The same physics, events and scoring, so decades of strategy still apply."],
  ["Fuel, never time", "Every bot gets the same counted computation on each tick, in any language and on any machine."],
  ["One link for everyone", "Anyone with the link can watch live, then step through the replay. Your log stays yours."],
];

export function Home() {
  const token = useFetched(loadShowcase).value;
  useEffect(() => {
    document.title = "gunheat: write a tank's brain, and watch it fight";
  }, []);
  return (
    <div class="home">
      <section class="hero">
        <div class="hero-pitch">
          <h1>
            Write a tank's brain. <em>Watch it fight.</em>
          </h1>
          <p class="lead">
            A programming game for JavaScript, TypeScript, Python, C++ and more. Nothing to install, and no account to
            make.
          </p>
          <div class="actions">
            <a class="button primary large" href="/studio">
              Write your bot
            </a>
            {token && (
              <a class="button large" href={linkTo(token)}>
                Watch this battle
              </a>
            )}
          </div>
          <p class="hint">
            Or <a href="/learn">take the lessons</a>, <a href="/rooms">drive a tank yourself</a>,{" "}
            <a href="/upload">upload a bot</a> or <a href="/replay">play a replay file</a>.
          </p>
        </div>
        <div class="stage night hero-stage">
          {token ? (
            <Showcase token={token} />
          ) : (
            <div class="screen">
              <Arena player={undefined} label="An empty battlefield" />
              <StatusCard title="Rolling out the tanks…" />
            </div>
          )}
        </div>
        <figure class="whole-bot night">
          <figcaption>This is a whole bot</figcaption>
          <pre>
            <Code text={wholeBot.trimEnd()} />
          </pre>
        </figure>
      </section>
      <ul class="promises">
        {promises.map(([title, text]) => (
          <li key={title}>
            <h2>{title}</h2>
            <p>{text}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Showcase({ token }: { token: string }) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const player = usePlayer(token, { loop: true, at: still ? stillPicture : undefined });
  return (
    <div class="screen">
      <Arena player={player} label="Sample bots fighting" />
      {player.scene ? (
        <IconButton
          class="floating"
          icon={player.playing ? "pause" : "play"}
          label={player.playing ? "Pause" : "Play"}
          onClick={() => player.toggle()}
        />
      ) : (
        <StatusCard title="Rolling out the tanks…" />
      )}
    </div>
  );
}
