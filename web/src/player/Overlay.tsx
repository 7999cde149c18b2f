import type { Battle, Result } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { plural, sentence, whole } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Radar } from "../ui/Notice.tsx";
import { Badge } from "./Badge.tsx";
import { isTie, roundWinner, sideName, winningSeat } from "./outcome.ts";
import type { Player } from "./player.ts";

interface OverlayProps {
  player: Player;
  /** Offered while the battle waits in the queue. */
  whileQueued?: ComponentChildren;
}

/** What is said on top of the field: why nothing moves, or who has won. */
export function Overlay({ player, whileQueued }: OverlayProps) {
  const { battle, result, failure } = player.feed;
  const frame = player.scene?.frame;
  if (battle && player.feed.unknown) {
    return <StatusCard title="This link no longer works" emblem={<Icon name="warning" />} />;
  }
  if (player.feed.signedOut) {
    return (
      <StatusCard title="You have been signed out" emblem={<Icon name="warning" />}>
        <Reload label="Watch on" />
      </StatusCard>
    );
  }
  if (battle?.replayProblem && battle.replayWillRetry) {
    return (
      <StatusCard title="This battle cannot be shown just now" emblem={<Icon name="warning" />}>
        <p>{sentence(battle.replayProblem)} Its result stands.</p>
        <Reload label="Try again" />
      </StatusCard>
    );
  }
  if (battle?.replayProblem) {
    return (
      <StatusCard title="This battle cannot be replayed" emblem={<Icon name="warning" />}>
        <p>{sentence(battle.replayProblem)} Its result stands.</p>
      </StatusCard>
    );
  }
  if (failure !== undefined && (!frame || player.ended || player.buffering)) {
    const cancelled = battle?.state === "cancelled";
    return (
      <StatusCard
        title={cancelled ? "This battle was cancelled" : "This battle failed"}
        emblem={<Icon name="warning" />}
      >
        <p>{cancelled ? "It has no result." : sentence(failure)}</p>
      </StatusCard>
    );
  }
  if (!battle) {
    return (
      <StatusCard
        title={player.feed.reconnecting ? "The server is not answering. Trying again…" : "Loading the battle…"}
      />
    );
  }
  if (battle.state === "queued" && !frame) {
    return (
      <StatusCard title="Waiting for a worker">
        <p>
          {(battle.place ?? 1) > 1
            ? `This battle is number ${battle.place} in the queue.`
            : "This battle is next in the queue."}
        </p>
        {whileQueued}
      </StatusCard>
    );
  }
  const { roundByRound, length } = player.feed;
  if (battle.catchingUp && (!frame || player.buffering || frame.seq === length - 1)) {
    return (
      <StatusCard title={`Catching up: ${battle.caughtUp ?? 0}%`}>
        <p>The server was interrupted, and is playing this battle again up to here. Nothing is lost.</p>
      </StatusCard>
    );
  }
  const nextRound = frame ? frame.round + 2 : 1;
  if (roundByRound && (frame?.seq ?? -1) === length - 1 && nextRound <= battle.rounds) {
    return (
      <StatusCard title={`Round ${nextRound} is shown once it is over`}>
        <p>This room is radar only, so a spectator must not see more than its drivers do.</p>
      </StatusCard>
    );
  }
  if (!frame) return <StatusCard title="Rolling out the tanks…" />;
  if (player.ended && result) return <Victory player={player} battle={battle} result={result} />;
  if (player.justSkipped) return <p class="banner">Too large to keep live: earlier ticks come back when it ends</p>;
  if (player.buffering) return <p class="banner delayed">Loading…</p>;
  if (!frame.decided) return null;
  const winner = roundWinner(frame, result);
  return (
    <p class="banner">
      {winner === undefined ? (
        `Nobody survives round ${frame.round + 1}`
      ) : (
        <>
          <Badge seats={battle.seats} seat={winner} /> <bdi>{sideName(battle.seats, winner)}</bdi> takes round{" "}
          {frame.round + 1}
        </>
      )}
    </p>
  );
}

function Reload({ label }: { label: string }) {
  return (
    <button type="button" class="button primary" onClick={() => location.reload()}>
      {label}
    </button>
  );
}

function Victory({ player, battle, result }: { player: Player; battle: Battle; result: Result }) {
  const seat = winningSeat(result);
  const side = result.teams?.find((team) => team.seats.includes(seat)) ?? result.bots[seat];
  return (
    <StatusCard
      title={isTie(result) ? "It is a tie" : `${sideName(battle.seats, seat)} wins`}
      emblem={<Icon name="trophy" />}
    >
      <p>
        {whole(side?.score.total ?? 0)} points
        {!isTie(result) && `, and ${side?.firsts} of ${plural(battle.rounds, "round")}`}
      </p>
      <div class="actions">
        <button type="button" class="button primary" onClick={() => player.replay()}>
          <Icon name="replay" /> Watch again
        </button>
      </div>
    </StatusCard>
  );
}

export function StatusCard({
  title,
  emblem = <Radar />,
  children,
}: {
  title: string;
  emblem?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class="curtain" role="status">
      {emblem}
      <p class="curtain-title">{title}</p>
      {children}
    </div>
  );
}
