import { server } from "../server.ts";
import { DialogButton } from "../ui/Form.tsx";
import { bytes, whole } from "../ui/format.ts";
import { Loaded } from "../ui/load.tsx";

interface QuotaProps {
  title: string;
  used: number;
  /** 0 is no limit. */
  allowed: number;
  format?(amount: number): string;
}

function Quota({ title, used, allowed, format = bytes }: QuotaProps) {
  return (
    <div>
      <dt>{title}</dt>
      <dd>
        {format(used)} {allowed > 0 && <span class="hint">of {format(allowed)}</span>}{" "}
        {allowed > 0 && used > allowed && <span class="chip bad">Full</span>}
      </dd>
    </div>
  );
}

/** What the user has, beside what they may have. */
export function Quotas() {
  return (
    <Loaded load={() => server.account.quotas()}>
      {({ used, allowed, stored, storable }) => (
        <dl class="facts">
          <Quota title="Bots" used={used.bots} allowed={allowed.bots} format={whole} />
          <Quota title="Battles under way" used={used.battles} allowed={allowed.battles} format={whole} />
          <Quota title="Sources and modules" used={used.bytes} allowed={allowed.bytes} />
          <Quota title="History" used={stored.history} allowed={storable.history} />
          <Quota title="Replays" used={stored.replays} allowed={storable.replays} />
          <Quota title="Mail" used={stored.mail} allowed={storable.mail} />
        </dl>
      )}
    </Loaded>
  );
}

export function ClearHistory({ cleared }: { cleared(): void }) {
  return (
    <DialogButton
      opener="Clear history"
      title="Clear your history?"
      submit="Delete it for good"
      tone="danger"
      onSubmit={(field) => server.account.deleteHistory({ shared: field("shared") !== "" }).then(cleared)}
    >
      <p>
        Your finished battles and comparisons go, with their replays, and so does your mail. Your bots, tournaments,
        lessons and places on the ladders stay. Queued battles go only if they would still have no room to be played.
      </p>
      <label class="setting">
        <input type="checkbox" name="shared" />
        <span>Also my battles with other people or their bots, which they will lose too</span>
      </label>
    </DialogButton>
  );
}
