import type { ApiError } from "gunheat-client";
import { messageOf } from "./format.ts";
import { linkBack } from "./Visitor.tsx";

/** A refusal that asking again would not change, with the way on if being someone else would. */
export function Refused({ by }: { by: ApiError }) {
  const aboutTheCaller = by.status === 401 || by.status === 403;
  return (
    <div class="blank" role="alert">
      <p class="error">{by.status === 401 ? "You are not signed in." : messageOf(by)}</p>
      {aboutTheCaller && (
        <p>
          <a href={linkBack("/signin")}>Sign in to an account</a> or <a href={linkBack("/signup")}>make one</a>.
        </p>
      )}
    </div>
  );
}
