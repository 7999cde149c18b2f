import type { ErrorModel } from "./rest-types.ts";

/** A request that failed. Its message is fit to show to a person. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status, or 0 if no answer came. */
  readonly status: number;
  /** How long the server asked the caller to wait. */
  readonly retryAfterSeconds: number | undefined;

  constructor(status: number, message: string, options: ErrorOptions & { retryAfterSeconds?: number } = {}) {
    super(message, options);
    this.status = status;
    this.retryAfterSeconds = options.retryAfterSeconds;
  }
}

/** Turns a failed response, which usually holds an RFC 9457 problem, into an error. */
export async function errorFrom(response: Response): Promise<ApiError> {
  // A proxy in front of the server answers with a page of its own.
  const problem: ErrorModel = (await response.json().catch(() => null)) ?? {};
  const summary = problem.detail ?? problem.title ?? `The server answered with status ${response.status}.`;
  const causes = (problem.errors ?? []).map(({ location, message }) =>
    [location?.replace(/^(body|path|query)\./, ""), message].filter(Boolean).join(": "),
  );
  return new ApiError(response.status, causes.length > 0 ? `${summary} (${causes.join("; ")})` : summary, {
    retryAfterSeconds: Number(response.headers.get("Retry-After")) || undefined,
  });
}
