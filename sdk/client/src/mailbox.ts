import { Link, type LinkOptions } from "./link.ts";
import type { MailboxMarks, Message } from "./resources.ts";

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

/** Follows the caller's mailbox. After a reconnection it resumes at the next message. */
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
