import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** A real `gunheat serve`, which keeps its address and its data across restarts. */
export class Server {
  readonly url: string;
  readonly #data = mkdtempSync(join(tmpdir(), "gunheat-web-"));
  /** What it has printed to standard output. */
  output = "";
  #process: ChildProcess | undefined;

  constructor(port: number) {
    this.url = `http://127.0.0.1:${port}`;
  }

  static async onFreePort(): Promise<Server> {
    return new Server(await freePort());
  }

  async start({ workers = 1, ladders = false, more = [] as string[] } = {}): Promise<void> {
    const flags = ["--listen", new URL(this.url).host, "--data", this.#data, "--workers", String(workers)];
    const child = spawn(process.env.GUNHEAT_BINARY as string, ["serve", ...flags, ...more], {
      stdio: ["ignore", "pipe", "pipe"],
      env: { ...process.env, GUNHEAT_NO_LADDERS: String(!ladders) },
    });
    this.#process = child;
    child.stdout.on("data", (text) => {
      this.output += text;
    });
    let log = "";
    child.stderr.on("data", (text) => {
      log += text;
    });
    const settled = async () =>
      child.exitCode !== null || (await fetch(`${this.url}/readyz`).catch(() => undefined))?.ok;
    await expect.poll(settled, { intervals: [50] }).toBe(true);
    if (child.exitCode !== null) throw new Error(`gunheat serve ended with status ${child.exitCode}:\n${log}`);
  }

  async stop(): Promise<void> {
    const child = this.#process;
    if (child?.exitCode !== null || child.signalCode !== null) return;
    child.kill("SIGTERM");
    await once(child, "exit");
  }

  /** Keeps the server silent, with its sockets open, while a task runs. */
  async frozen(task: () => Promise<void>): Promise<void> {
    this.#process?.kill("SIGSTOP");
    await task().finally(() => this.#process?.kill("SIGCONT"));
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.#data, { recursive: true, force: true });
  }
}
