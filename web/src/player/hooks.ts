import { useEffect, useMemo, useState } from "preact/hooks";
import { server } from "../server.ts";
import { useWindowEvent } from "../ui/hooks.ts";
import { type Moment, Player } from "./player.ts";

/** The canvas is drawn at the screen's rate. Text need not be, and could not be read if it were. */
const textIntervalMs = 66;

/** A player that lives as long as the component, and renders it again as it changes. */
export function usePlayer(token: string, options: { at?: Moment; loop?: boolean }): Player {
  const player = useMemo(() => new Player(server, token, options), [token]);
  const [, setRenders] = useState(0);
  useWindowEvent("online", () => player.feed.retryNow());
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let renderedAt = -Infinity;
    const render = () => {
      timer = undefined;
      renderedAt = performance.now();
      setRenders((count) => count + 1);
    };
    const unsubscribe = player.subscribe(() => {
      timer ??= setTimeout(render, renderedAt + textIntervalMs - performance.now());
    });
    render();
    return () => {
      unsubscribe();
      clearTimeout(timer);
      player.feed.close();
    };
  }, [player]);
  return player;
}
