export const linkToBot = (id: string) => `/bots/${id.split("/").map(encodeURIComponent).join("/")}`;

export const linkToBattle = (id: string) => `/battles/${encodeURIComponent(id)}`;

export const linkToEdit = (id: string, version?: number) =>
  `/studio?bot=${encodeURIComponent(id)}${version ? `&version=${version}` : ""}`;

export const linkToFight = (id: string) => `/studio?against=${encodeURIComponent(id)}`;

export const linkToCompare = (sides: { new?: string; old?: string; against?: string }) =>
  `/compare?${new URLSearchParams(sides)}`;
