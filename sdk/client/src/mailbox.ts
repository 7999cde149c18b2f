import { Link, type LinkOptions } from "./link.ts";

/** Ignore types that you do not know. */
export interface Message {
  /** Counts the user's messages from 1. */
  seq: number;
  /** The manual's page on messages lists each type's fields. */
  type: "result" | "failed" | "build" | "message" | (string & {});
  at: string;
  /** The battle's id. */
  battle?: string;
  /** Why something failed, was parked or is held. */
  reason?: string;
  /** The bot's id as it is now. A deleted bot has none. */
  bot?: string;
  version?: number;
  /** The state of the build, the comparison or the tournament. */
  state?: "ready" | "failed" | "done" | "held" | "granted" | "offered" | "invited" | "yours";
  ladder?: string;
  comparison?: string;
  tournament?: string;
  /** The tournament's name. */
  title?: string;
  /** Whom the bot met. A battle's result names up to five other sides, best first. */
  rivals?: string[];
  place?: number;
  /** Another side has the same place; or, without a place, the first place is shared. */
  tied?: boolean;
  /** How many sides or entrants there were. */
  of?: number;
  wins?: number;
  draws?: number;
  losses?: number;
  /** The deadline of an extension or a reminder. */
  until?: string;
  verdict?: "better" | "worse" | "undecided";
  seat?: number;
  /** What the bot wrote: text, or any other JSON value as data. */
  text?: string;
  data?: unknown;
}

/** The unread messages are those after `read`, up to `newest`. */
export interface MailboxMarks {
  newest: number;
  read: number;
}

export interface MailboxOptions extends LinkOptions {
  /** The seq of the last message that the caller has. The default is 0. */
  after?: number;
  /** Gets each message once and in order, however often the socket is replaced. */
  onMessages?(messages: Message[]): void;
  /** Called on connecting, with each message, and when any of the user's pages marks some as read. */
  onMarks?(marks: MailboxMarks): void;
}

interface MailMessage extends MailboxMarks {
  type: string;
  messages: Message[];
}

/** A cursor into the caller's mailbox, which outlasts its sockets. */
export class Mailbox extends Link<MailMessage, MailboxOptions> {
  /** The seq of the last message delivered. */
  after: number = this.options.after ?? 0;

  protected query(): string {
    return `after=${this.after}`;
  }

  protected receive({ type, messages, newest, read }: MailMessage): void {
    if (type !== "messages") return;
    this.progress();
    this.after = messages.at(-1)?.seq ?? this.after;
    if (messages.length > 0) this.options.onMessages?.(messages);
    this.options.onMarks?.({ newest, read });
  }
}
