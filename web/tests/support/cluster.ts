import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { repository } from "./build.ts";
import { freePort } from "./server.ts";

/** NATS, a gateway and workers, each in a process that a test may kill. */
export class Cluster {
  url = "";
  #natsUrl = "";
  readonly #data = mkdtempSync(join(tmpdir(), "gunheat-cluster-"));
  readonly #processes: ChildProcess[] = [];

  async start(): Promise<this> {
    const natsServer = execFileSync("go", ["tool", "-n", "nats-server"], { cwd: repository, encoding: "utf8" }).trim();
    const port = await freePort();
    this.#natsUrl = `nats://127.0.0.1:${port}`;
    this.#run(natsServer, "--addr", "127.0.0.1", "--port", String(port), "--jetstream", "--store_dir", this.#data);
    this.url = `http://127.0.0.1:${await freePort()}`;
    return this;
  }

  /** Starts the gateway, always at the same address, and waits until it is ready. */
  async gateway(...flags: string[]): Promise<ChildProcess> {
    const database = `sqlite:${join(this.#data, "gunheat.db")}`;
    const where = ["--listen", new URL(this.url).host, "--database-url", database, "--ack-wait", "1s"];
    const child = this.#gunheat("gateway", ...where, ...flags);
    const ready = async () => (await fetch(`${this.url}/readyz`).catch(() => undefined))?.ok;
    await expect.poll(ready, { intervals: [50] }).toBe(true);
    return child;
  }

  worker(): ChildProcess {
    return this.#gunheat("worker");
  }

  async remove(): Promise<void> {
    await Promise.all(this.#processes.map(kill));
    rmSync(this.#data, { recursive: true, force: true });
  }

  #gunheat(...words: string[]): ChildProcess {
    return this.#run(process.env.GUNHEAT_BINARY as string, ...words, "--nats-url", this.#natsUrl);
  }

  #run(program: string, ...words: string[]): ChildProcess {
    // With no compilers to try, a worker starts quickly.
    const env = { GUNHEAT_NO_LADDERS: "true", GUNHEAT_CLANG: "none", GUNHEAT_GO: "none", GUNHEAT_RUSTC: "none" };
    const child = spawn(program, words, { stdio: "ignore", env: { ...process.env, ...env } });
    this.#processes.push(child);
    return child;
  }
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}
