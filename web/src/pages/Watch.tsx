import type { Seat } from "gunheat-client";
import { useState } from "preact/hooks";
import { DownloadReplay } from "../battles/DownloadReplay.tsx";
import { MessageBot } from "../battles/MessageBot.tsx";
import { Rematch } from "../battles/Rematch.tsx";
import { Share } from "../battles/Share.tsx";
import { useFileDrop } from "../files/useFileDrop.ts";
import { usePlayer } from "../player/hooks.ts";
import { linkTo, momentIn } from "../player/link.ts";
import { sideName } from "../player/outcome.ts";
import type { Player } from "../player/player.ts";
import { ResultPanel } from "../player/ResultPanel.tsx";
import { Shortcuts } from "../player/Shortcuts.tsx";
import { Viewer } from "../player/Viewer.tsx";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { CopyField } from "../ui/CopyField.tsx";
import { versus } from "../ui/format.ts";
import { useOnline, useTitle } from "../ui/hooks.ts";
import { Notice } from "../ui/Notice.tsx";
import { linkBack } from "../ui/Visitor.tsx";
import { Replay } from "./Replay.tsx";

export function Watch({ token }: { token: string }) {
  const [dropped, setDropped] = useState<File>();
  return dropped ? <Replay dropped={dropped} /> : <Watched token={token} onReplayFile={setDropped} />;
}

function Watched({ token, onReplayFile }: { token: string; onReplayFile(file: File | undefined): void }) {
  useFileDrop(([file]) => onReplayFile(file));
  const player = usePlayer(token, { at: momentIn(location.search) });
  if (!player.feed.unknown) return <BattlePage player={player} token={token} />;
  if (player.feed.battle) {
    return (
      <Notice title="This link no longer works">
        The battle has been made private, given a new link or deleted. Whoever started it can send you a link that
        works.
      </Notice>
    );
  }
  return (
    <Notice title="No battle has this link">
      Check that the whole link was copied, and that it is for this server. If both are right, the battle has been
      deleted, its link replaced, or it is private. If it is yours, <a href={linkBack("/signin")}>sign in</a>.
    </Notice>
  );
}

function BattlePage({ player, token }: { player: Player; token: string }) {
  const { battle } = player.feed;
  const title = battle ? battleTitle(battle.seats) : "Battle";
  useTitle(title);
  const id = battle?.id;
  const mine = battle?.seats.find((seat) => seat.mine && !seat.driver && !seat.deleted);
  const paused = player.pausedAt;

  const resultActions = battle && (
    <>
      <Rematch battle={battle} token={token} />
      <Share token={token} battle={battle} />
      <DownloadReplay token={token} battle={battle} />
    </>
  );

  return (
    <div class="watch">
      <header class="watch-header">
        <div class="watch-title">
          <Connection player={player} />
          <h1>{title}</h1>
        </div>
        <div class="actions">
          <CopyField label={paused ? "Link to this tick" : "Link to this battle"} value={linkTo(token, paused)} />
          {mine && (
            <a class="button" href={`/studio?bot=${encodeURIComponent(mine.bot)}`}>
              Edit your bot
            </a>
          )}
        </div>
      </header>
      <Viewer
        player={player}
        whileQueued={id && <Action run={() => server.cancelBattle(id)}>Cancel the battle</Action>}
      />
      {battle?.takesMessages && !player.feed.over && <MessageBot token={token} seats={battle.seats} />}
      <ResultPanel player={player} actions={resultActions} />
      <Shortcuts />
    </div>
  );
}

function battleTitle(seats: Seat[]): string {
  return versus([...new Set(seats.map((_, seat) => sideName(seats, seat)))]);
}

function Connection({ player }: { player: Player }) {
  const state = connectionState(player, useOnline());
  return (
    <span class={`state ${state.toLowerCase().replaceAll(" ", "-")}`} role="status" data-testid="state">
      {state}
    </span>
  );
}

function connectionState({ feed, atLiveEdge }: Player, online: boolean): string {
  if (feed.reconnecting || (!online && !feed.over)) return online ? "Reconnecting" : "Offline";
  if (!feed.battle) return "Connecting";
  if (feed.signedOut) return "Signed out";
  if (feed.failure !== undefined) return feed.battle.state === "cancelled" ? "Cancelled" : "Failed";
  if (feed.result || feed.battle.state === "done") return atLiveEdge ? "Live" : "Replay";
  if (feed.battle.catchingUp) return "Catching up";
  if (feed.roundByRound && feed.battle.state === "running") return "Radar only";
  if (feed.length === 0) return feed.battle.state === "queued" ? "Queued" : "Starting";
  if (!feed.live) return "Running";
  return atLiveEdge ? "Live" : "Behind live";
}
