import type { Battle } from "./frames.ts";
import { ApiError, errorFrom } from "./problem.ts";
import type { BattleOutcome, BattleSettings, Bot, Language, Sample, StartedBattle, Status, User } from "./resources.ts";
import { Watch, type WatchOptions } from "./watch.ts";

export interface ClientOptions {
  /** An API token. A page on the server's own origin needs none: it has the cookie. */
  token?: string;
  /** Opens a socket, where there is no global WebSocket or it must carry headers. */
  openSocket?: (url: string) => WebSocket;
}

const buildPollMs = 500;
const segment = encodeURIComponent;

/** One gunheat server. Requests reject with an ApiError. */
export class Client {
  token: string | undefined;
  readonly #origin: string;
  readonly #openSocket: (url: string) => WebSocket;

  constructor(address: string, options: ClientOptions = {}) {
    this.#origin = new URL(address).origin;
    this.token = options.token;
    this.#openSocket = options.openSocket ?? ((url) => new WebSocket(url));
  }

  /** Returns who is signed in, if anyone. */
  async me(): Promise<User | undefined> {
    try {
      return await this.#request<User>("GET", "/me");
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) return undefined;
      throw error;
    }
  }

  /** Becomes a new guest, unless someone is signed in already. */
  async ensureSignedIn(): Promise<void> {
    if (await this.me()) return;
    this.token = undefined;
    this.token = (await this.#request<{ token: string }>("POST", "/guests")).token;
  }

  async languages(): Promise<Language[]> {
    return (await this.#request<{ languages: Language[] }>("GET", "/languages")).languages;
  }

  async samples(): Promise<Sample[]> {
    return (await this.#request<{ samples: Sample[] }>("GET", "/samples")).samples;
  }

  async myBots(): Promise<Bot[]> {
    return (await this.#request<{ bots: Bot[] }>("GET", "/me/bots")).bots;
  }

  /** Uploads a new version, and resolves when its build is ready or has failed. The file's extension gives its language. */
  async uploadBot(name: string, file: File): Promise<Bot> {
    const path = `/me/bots/${segment(name)}`;
    const form = new FormData();
    form.set("file", file);
    let bot = await this.#request<Bot>("PUT", `${path}?wait=true`, form);
    // The server waits only so long.
    while (bot.version.state === "building") {
      await new Promise((resolve) => setTimeout(resolve, buildPollMs));
      bot = await this.#request<Bot>("GET", path);
    }
    return bot;
  }

  startBattle(settings: BattleSettings): Promise<StartedBattle> {
    return this.#request("POST", "/battles", settings);
  }

  battle(id: string): Promise<BattleOutcome> {
    return this.#request("GET", `/battles/${segment(id)}`);
  }

  async cancelBattle(id: string): Promise<void> {
    await this.#request("POST", `/battles/${segment(id)}/cancel`);
  }

  status(): Promise<Status> {
    return this.#request("GET", "/status");
  }

  /** Returns the watch token of the battle on the front page. */
  async showcase(): Promise<string> {
    return (await this.#request<{ watchToken: string }>("GET", "/showcase")).watchToken;
  }

  describe(watchToken: string): Promise<Battle> {
    return this.#request("GET", `/watch/${segment(watchToken)}`);
  }

  replayUrl(watchToken: string): string {
    return `${this.#origin}/api/v1/watch/${segment(watchToken)}/replay`;
  }

  watch(watchToken: string, options: WatchOptions): Watch {
    const url = `${this.#origin.replace(/^http/, "ws")}/ws/watch/${segment(watchToken)}`;
    return new Watch((query) => this.#openSocket(`${url}?${query}`), options);
  }

  async #request<T>(method: string, path: string, content?: object): Promise<T> {
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    const isJson = content !== undefined && !(content instanceof FormData);
    if (isJson) headers.set("Content-Type", "application/json");
    const body = isJson ? JSON.stringify(content) : content;
    try {
      const response = await fetch(`${this.#origin}/api/v1${path}`, { method, headers, body });
      if (!response.ok) throw await errorFrom(response);
      return response.status === 204 ? (undefined as T) : await response.json();
    } catch (cause) {
      throw cause instanceof ApiError ? cause : new ApiError(0, "The server could not be reached.", { cause });
    }
  }
}
