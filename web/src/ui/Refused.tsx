// Shows a refusal that a retry would not change. A 401 or a 403 also gets a link to sign in.

import type { ApiError } from "gunheat-client";
import { messageOf } from "./format.ts";
import { Notice } from "./Notice.tsx";
import { linkBack } from "./Visitor.tsx";

const isAboutTheCaller = ({ status }: ApiError) => status === 401 || status === 403;

/** The server's own words for a 401 are meant for scripts. */
const reasonOf = (error: ApiError) => (error.status === 401 ? "You are not signed in." : messageOf(error));

export function SignInLinks() {
  return (
    <>
      <a class="button primary" href={linkBack("/signin")}>
        Sign in
      </a>
      <a class="button" href={linkBack("/signup")}>
        Make an account
      </a>
    </>
  );
}

/** Stands in for a part of a page. */
export function Refused({ by }: { by: ApiError }) {
  return (
    <p class="blank" role="alert">
      <span class="error">{reasonOf(by)}</span> {isAboutTheCaller(by) && <a href={linkBack("/signin")}>Sign in</a>}
    </p>
  );
}

export function RefusedPage({ by }: { by: ApiError }) {
  return (
    <Notice title="You cannot open this page" actions={isAboutTheCaller(by) ? <SignInLinks /> : undefined}>
      {reasonOf(by)}
    </Notice>
  );
}
