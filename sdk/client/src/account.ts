import type { Client } from "./client.ts";
import { type Paging, query, segment } from "./path.ts";
import type { User } from "./resources.ts";

export interface Token {
  id: string;
  name: string;
  createdAt: string;
  /** The last use, to within ten minutes. */
  usedAt: string;
}

export interface Usage {
  bots: number;
  /** The sources and built modules of all versions. */
  bytes: number;
  /** Those that are queued or running. */
  battles: number;
  tokens: number;
}

/** How many things a user has. */
export interface Belongings {
  bots: number;
  battles: number;
  ladderEntries: number;
  comparisons: number;
  /** Those that the user organises or has joined. */
  tournaments: number;
  /** Those that the user has passed. */
  lessons: number;
  messages: number;
  rooms: number;
}

/** The account that a guest's things have gone to. */
export interface Merged extends User {
  /** The guest's bots whose names the account had already. Their old ids go on working. */
  renamedBots: { from: string; to: string }[];
}

/** Who may join. */
export interface Policy {
  registration: boolean;
  guests: boolean;
}

export interface Member extends User {
  banned: boolean;
  createdAt: string;
}

/** The caller's own account. Whatever signs in keeps the new token in the client, and sets a page's cookie. */
export class Account {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** A guest becomes the account, and keeps their bots, battles and mailbox. */
  register(name: string, password: string): Promise<User> {
    return this.#enter("/accounts", { name, password });
  }

  /** A guest's things stay behind, unless merge() brings them. */
  signIn(name: string, password: string): Promise<User> {
    return this.#enter("/sessions", { name, password });
  }

  /** Gives all that a guest has to the account whose token this is. The caller is that account from then on. */
  async merge(accountToken: string): Promise<Merged> {
    const merged = await this.#client.request<Merged>("POST", "/me/merge", { token: accountToken });
    this.#client.token = accountToken;
    return merged;
  }

  belongings(): Promise<Belongings> {
    return this.#client.request("GET", "/me/belongings");
  }

  /** Takes what follows # in the link that the server printed, and an account that exists or is to be made. */
  becomeAdmin(secret: string, name: string, password: string): Promise<User> {
    return this.#enter("/setup", { secret, name, password });
  }

  /** Takes what follows # in an admin's link. */
  resetPassword(secret: string, password: string): Promise<User> {
    return this.#enter("/password-resets", { secret, password });
  }

  /** A guest has no way back in. */
  async signOut(): Promise<void> {
    await this.#client.request("DELETE", "/sessions/current");
    this.#client.token = undefined;
  }

  changePassword(current: string, password: string): Promise<void> {
    return this.#client.request("PUT", "/me/password", { current, password });
  }

  /** Deletes the caller with all that is theirs. A guest needs no password. */
  async delete(password?: string): Promise<void> {
    await this.#client.request("DELETE", "/me", { password });
    this.#client.token = undefined;
  }

  /** The address of a zip of all the caller's data. */
  exportUrl(): string {
    return this.#client.url("/me/export");
  }

  /** An allowance of 0 is no limit. */
  quotas(): Promise<{ used: Usage; allowed: Usage }> {
    return this.#client.request("GET", "/me/quotas");
  }

  tokens(paging: Paging = {}): Promise<{ tokens: Token[]; next?: string }> {
    return this.#client.request("GET", `/me/tokens${query(paging)}`);
  }

  /** The secret, `token`, is shown only this once. */
  addToken(name: string): Promise<{ id: string; name: string; token: string }> {
    return this.#client.request("POST", "/me/tokens", { name });
  }

  revokeToken(id: string): Promise<void> {
    return this.#client.request("DELETE", `/me/tokens/${segment(id)}`);
  }

  async #enter(path: string, content: object): Promise<User> {
    const { token, ...user } = await this.#client.request<User & { token: string }>("POST", path, content);
    this.#client.token = token;
    return user;
  }
}

/** What only an admin may do. */
export class Admin {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** Newest first. `q` is a part of the name. */
  users(search: Paging & { q?: string } = {}): Promise<{ users: Member[]; next?: string }> {
    return this.#client.request("GET", `/users${query(search)}`);
  }

  changeUser(name: string, change: { name?: string; banned?: boolean; admin?: boolean }): Promise<Member> {
    return this.#client.request("PATCH", `/users/${segment(name)}`, change);
  }

  /** Returns a link by which the user can set a new password, once and within a day. */
  async resetLink(name: string): Promise<string> {
    return (await this.#client.request<{ url: string }>("POST", `/users/${segment(name)}/reset-link`)).url;
  }

  changePolicy(change: Partial<Policy>): Promise<Policy> {
    return this.#client.request("PATCH", "/policy", change);
  }
}
