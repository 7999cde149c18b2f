export { Client, type ClientOptions } from "./client.ts";
export type * from "./frames.ts";
export { ApiError } from "./problem.ts";
export type * from "./resources.ts";
export { backoffMs, Watch, type WatchOptions, type WatchState } from "./watch.ts";
