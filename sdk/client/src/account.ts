import type { Client } from "./client.ts";
import { type Paging, query, segment } from "./path.ts";
import type { Belongings, Member, Merged, Policy, User } from "./resources.ts";
import type * as Rest from "./rest-types.ts";

/** The caller's own account. Each call that signs in stores its token in the client, and sets a page's cookie. */
export class Account {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** A guest becomes the account, and keeps their bots, battles and mailbox. */
  register(name: string, password: string): Promise<User> {
    return this.#startSession("/accounts", { name, password });
  }

  /** A guest's things stay behind, unless merge() brings them. */
  signIn(name: string, password: string): Promise<User> {
    return this.#startSession("/sessions", { name, password });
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
    return this.#startSession("/setup", { secret, name, password });
  }

  /** Takes what follows # in an admin's link. */
  resetPassword(secret: string, password: string): Promise<User> {
    return this.#startSession("/password-resets", { secret, password });
  }

  /** A guest has no password, and so cannot sign in again. */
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

  /** What the caller uses and may use. An allowance of 0 means no limit. */
  quotas(): Promise<Rest.Quotas> {
    return this.#client.request("GET", "/me/quotas");
  }

  /** Deletes the caller's finished battles, comparisons and mail. Battles with other people go only if `shared`. */
  deleteHistory({ shared = false } = {}): Promise<void> {
    return this.#client.request("DELETE", `/me/history?shared=${shared}`);
  }

  tokens(paging: Paging = {}): Promise<Rest.TokenList> {
    return this.#client.request("GET", `/me/tokens${query(paging)}`);
  }

  /** The secret, `token`, is shown only this once. */
  addToken(name: string): Promise<Rest.NewToken> {
    return this.#client.request("POST", "/me/tokens", { name });
  }

  revokeToken(id: string): Promise<void> {
    return this.#client.request("DELETE", `/me/tokens/${segment(id)}`);
  }

  async #startSession(path: string, content: object): Promise<User> {
    const { token, ...user } = await this.#client.request<Rest.Session>("POST", path, content);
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
  users(search: Paging & { q?: string } = {}): Promise<Rest.MemberList> {
    return this.#client.request("GET", `/users${query(search)}`);
  }

  changeUser(name: string, change: Rest.UserChange): Promise<Member> {
    return this.#client.request("PATCH", `/users/${segment(name)}`, change);
  }

  /** Returns a link by which the user can set a new password, once and within a day. */
  async resetLink(name: string): Promise<string> {
    const { url } = await this.#client.request<Rest.ResetLink>("POST", `/users/${segment(name)}/reset-link`);
    return url;
  }

  /** The user must be banned. */
  deleteUser(name: string): Promise<void> {
    return this.#client.request("DELETE", `/users/${segment(name)}`);
  }

  /** Battles and builds, oldest first. `owner` is a user's key. */
  jobs(search: Paging & { state?: "running" | "queued"; owner?: string } = {}): Promise<Rest.JobList> {
    return this.#client.request("GET", `/jobs${query(search)}`);
  }

  /** Cancels a battle, by the id that jobs() gives. */
  cancelJob(id: string): Promise<void> {
    return this.#client.request("POST", `/jobs/${segment(id)}/cancel`);
  }

  async rooms(): Promise<Rest.OpenRoom[]> {
    const { rooms } = await this.#client.request<Rest.OpenRoomList>("GET", "/open-rooms");
    return rooms;
  }

  /** How full the server is, and who uses its CPU and its disk. */
  usage(): Promise<Rest.ServerUsage> {
    return this.#client.request("GET", "/usage");
  }

  cancelBattlesOf(key: string): Promise<void> {
    return this.#client.request("POST", `/usage/${segment(key)}/cancel`);
  }

  /** Deletes a user's finished battles, comparisons and mail. */
  deleteHistory(key: string): Promise<void> {
    return this.#client.request("DELETE", `/usage/${segment(key)}/history`);
  }

  changePolicy(change: Rest.PolicyChange): Promise<Policy> {
    return this.#client.request("PATCH", "/policy", change);
  }
}
