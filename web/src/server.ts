import { Client } from "gunheat-client";

/** The pages' only way to the server. */
export const server = new Client(location.origin);
