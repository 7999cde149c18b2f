import { Client } from "gunheat-client";

/** Fires "change" when a visitor has become a guest without leaving the page. */
export const session = new EventTarget();

class PageClient extends Client {
  override async ensureSignedIn(): Promise<void> {
    const before = this.token;
    await super.ensureSignedIn();
    if (this.token !== before) session.dispatchEvent(new Event("change"));
  }
}

/** The pages' only way to the server. */
export const server: Client = new PageClient(location.origin);
