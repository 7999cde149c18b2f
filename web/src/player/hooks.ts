import { useEffect, useMemo, useRef } from "preact/hooks";
import { useRerender, useWindowEvent } from "../ui/hooks.ts";
import { type Moment, Player } from "./player.ts";
import { type Source, serverBattle } from "./source.ts";

/** The canvas is drawn at the screen's rate. Text need not be, and could not be read if it were. */
const textIntervalMs = 66;

/** A player of a watch token or another source, which renders the component again as it changes. */
export function usePlayer(battle: string | Source, options: { at?: Moment; loop?: boolean }): Player {
  const previous = useRef<Player | undefined>(undefined);
  const player = useMemo(() => {
    const next = new Player(typeof battle === "string" ? serverBattle(battle) : battle, options);
    if (previous.current) next.inherit(previous.current);
    previous.current = next;
    return next;
  }, [battle]);
  const rerender = useRerender();
  useWindowEvent("online", () => player.feed.retryNow());
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let renderedAt = -Infinity;
    const render = () => {
      timer = undefined;
      renderedAt = performance.now();
      rerender();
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
