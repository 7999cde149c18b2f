import type { Listing } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { plural } from "../ui/format.ts";
import { Notice } from "../ui/Notice.tsx";

/** Stands in for the page of a room that is for another game. Looking at it takes no seat. */
export function GameNotice({ listing, otherRooms }: { listing: Listing; otherRooms: ComponentChildren }) {
  const { settings, host, members, playing, url } = listing;
  const site = settings.game?.url && new URL(url).host;
  const actions = (
    <>
      {site && (
        <a class="button primary" href={url} rel="noopener">
          Join at {site}
        </a>
      )}
      {otherRooms}
    </>
  );
  return (
    <Notice title={settings.name} actions={actions}>
      This room is for <bdi>{settings.game?.name}</bdi>, which is played {site ? "on a page" : "in a program"} of its
      own. It has {plural(members, "player")}, with <bdi>{host}</bdi> as the host
      {playing ? ", and a match is under way." : "."}
    </Notice>
  );
}
