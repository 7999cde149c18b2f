import type { Listing } from "gunheat-client";
import { server } from "../server.ts";
import { Field, Form } from "../ui/Form.tsx";
import { plural } from "../ui/format.ts";
import { Loaded } from "../ui/load.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { undefinedIfBanned } from "../ui/Visitor.tsx";
import { rooms, summaryOf } from "./rooms.ts";

const refreshMs = () => 4000;

async function load() {
  const [listed, mine] = await Promise.all([
    rooms.listed(),
    server.me().then(
      (me) => (me ? rooms.mine() : []),
      (error) => undefinedIfBanned(error) ?? [],
    ),
  ]);
  return { mine, others: listed.filter(({ id }) => !mine.some((room) => room.id === id)) };
}

async function open(field: (name: string) => string): Promise<void> {
  await server.ensureSignedIn();
  const { id } = await rooms.create({ name: field("name").trim() || undefined, listed: field("listed") !== "" });
  location.assign(`/rooms/${id}`);
}

export function RoomList() {
  return (
    <Page title="Rooms" lead="Drive a tank yourself, with friends, and beside or against bots.">
      <div class="columns wide-first">
        <div class="room-column">
          <Loaded load={load} refreshMs={refreshMs}>
            {({ mine, others }) => (
              <>
                {mine.length > 0 && (
                  <Section title="Your rooms">
                    <Listings listings={mine} verb="Return" />
                  </Section>
                )}
                <Section title="Open rooms">
                  {others.length > 0 ? (
                    <Listings listings={others} verb="Join" />
                  ) : (
                    <p class="blank">Nobody else has a listed room just now. Open one, or follow a friend's link.</p>
                  )}
                </Section>
              </>
            )}
          </Loaded>
        </div>
        <Section title="Open a room">
          <Form submit="Open a room" tone="primary" onSubmit={open}>
            <Field
              label="Name"
              name="name"
              required={false}
              maxLength={60}
              autocomplete="off"
              hint="You can leave it empty."
            />
            <label class="setting">
              <input type="checkbox" name="listed" />
              <span>
                <b>Listed</b> <span class="hint">Anyone can find it here. Otherwise it takes the link.</span>
              </span>
            </label>
          </Form>
        </Section>
      </div>
    </Page>
  );
}

function Listings({ listings, verb }: { listings: Listing[]; verb: string }) {
  return (
    <ul class="rows">
      {listings.map(({ id, settings, host, members, seats, playing }) => (
        <li key={id}>
          <div class="row-main">
            <a class="row-title" href={`/rooms/${id}`}>
              <bdi>{settings.name}</bdi>
            </a>{" "}
            {settings.game && <bdi class="chip plain">{settings.game.name}</bdi>}
            {playing && <span class="chip">playing</span>}
            {settings.approval && <span class="chip plain">asks the host</span>}
            <p class="hint">
              <bdi>{host}</bdi> · {plural(members, "player")} ·{" "}
              {settings.game ? "another game" : `${plural(seats, "tank")} · ${summaryOf(settings)}`}
            </p>
          </div>
          <a class="button small" href={`/rooms/${id}`} aria-label={`${verb}: ${settings.name}`}>
            {verb}
          </a>
        </li>
      ))}
    </ul>
  );
}
