export type { Account, Admin, Member, Policy, Token, Usage } from "./account.ts";
export { Client, type ClientOptions } from "./client.ts";
export type * from "./frames.ts";
export { backoffMs, type LinkState as WatchState } from "./link.ts";
export type { Mailbox, MailboxMarks, MailboxOptions, Message } from "./mailbox.ts";
export type { Paging } from "./path.ts";
export { ApiError } from "./problem.ts";
export type * from "./resources.ts";
export { Watch, type WatchOptions } from "./watch.ts";
