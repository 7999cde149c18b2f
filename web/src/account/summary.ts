import type { Message } from "gunheat-client";
import { linkToBattle, linkToBot } from "../bots/links.ts";
import { dateAndTime, isolated, list, plural } from "../ui/format.ts";
import type { IconName } from "../ui/Icon.tsx";

/** How the mailbox shows a message. */
export interface Summary {
  icon: IconName;
  href?: string;
  title: string;
  detail?: string;
}

/** Splits a title or a detail at the marks that isolated() put in. Every second piece is a name. */
export const wordsAndNames = (text: string) => text.split(/[\u2068\u2069]/);

const botName = ({ bot }: Message) => (bot ? isolated(bot.split("/").at(-1) ?? "") : "Your bot");

/** The reader's bot, as in "alpha v3". */
const ownBot = (message: Message) => (message.version ? `${botName(message)} v${message.version}` : botName(message));

/** Lists the names, and counts those of the total that it does not have. */
function some(names: string[], total = names.length): string {
  const shown = names.slice(0, 5).map(isolated);
  return list(total > shown.length ? [...shown, plural(total - shown.length, "other")] : shown);
}

const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });
const ordinalEndings: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinal = (place: number) => `${place}${ordinalEndings[ordinalRules.select(place)] ?? "th"}`;

function resultTitle(message: Message): string {
  const { place, tied, of = 0, rivals = [] } = message;
  if (rivals.length === 0) return "Your battle has its result";
  if (!place) {
    if (tied) return `Your battle between ${some(rivals, of)} was a tie`;
    return `${some(rivals.slice(0, 1))} won your battle against ${some(rivals.slice(1), of - 1)}`;
  }
  const others = some(rivals, of - 1);
  if (of > 2) return `${ownBot(message)} came ${tied ? "joint " : ""}${ordinal(place)} of ${of}, against ${others}`;
  if (tied) return `${ownBot(message)} tied with ${others}`;
  return `${ownBot(message)} ${place === 1 ? "beat" : "lost to"} ${others}`;
}

function failureTitle(message: Message): string {
  const { version, rivals = [] } = message;
  if (rivals.length === 0) return "Your battle failed";
  if (!version) return `Your battle between ${some(rivals)} failed`;
  return `${ownBot(message)} could not fight ${some(rivals)}`;
}

function comparisonTitle(message: Message): string {
  const { state, verdict, rivals = [] } = message;
  if (state === "failed") return `The comparison of ${ownBot(message)} ended early`;
  if (!verdict) return `The comparison of ${ownBot(message)} has ended`;
  const finding = verdict === "undecided" ? "not clearly better or worse" : verdict;
  return `${ownBot(message)} is ${finding} against ${some(rivals)}`;
}

function tournamentSummary(message: Message): Omit<Summary, "href"> | undefined {
  const { type, state, bot, place = 0, of, wins = 0, draws = 0, losses = 0, rivals = [], until = "" } = message;
  const name = message.title ? isolated(message.title) : "a tournament";
  switch (type) {
    case "standing": {
      const opponents = rivals.length > 0 ? `, against ${some(rivals)}` : "";
      return {
        icon: "trophy",
        title: `${bot ? ownBot(message) : "You"} came ${ordinal(place)} of ${of} in ${name}`,
        detail: `Won ${wins}, drew ${draws} and lost ${losses}${opponents}.`,
      };
    }
    case "extension":
      return {
        icon: "mail",
        title: `You ${state === "granted" ? "have" : "are offered"} an extension in ${name}`,
        detail: `It lasts until ${dateAndTime(until)}.${state === "granted" ? "" : " Take it up on the tournament's page."}`,
      };
    case "reminder":
      return { icon: "warning", title: `You have no bot in ${name}`, detail: `Choose one by ${dateAndTime(until)}.` };
    case "handover":
      return {
        icon: "trophy",
        title: state === "yours" ? `You now organise ${name}` : `Someone else now organises ${name}`,
      };
    case "tournament":
      if (state === "held") return { icon: "warning", title: `The server could not play a match of ${name}` };
      return { icon: "trophy", title: `All matches of ${name} have been played` };
  }
  return undefined;
}

/** Says what happened, to which bot, and against whom. */
export function summary(message: Message): Summary {
  const { type, battle = "", bot, state, ladder = "", comparison = "", tournament = "" } = message;
  const own = ownBot(message);
  const upload = `${botName(message)}, version ${message.version},`;
  switch (type) {
    case "result":
      return { icon: "trophy", href: linkToBattle(battle), title: resultTitle(message) };
    case "failed":
      return { icon: "warning", href: linkToBattle(battle), title: failureTitle(message) };
    case "build":
      return state === "ready"
        ? { icon: "check", href: bot && linkToBot(bot), title: `${upload} is built` }
        : { icon: "warning", href: bot && linkToBot(bot), title: `${upload} did not build` };
    case "message":
      return { icon: "mail", href: linkToBattle(battle), title: `${botName(message)} wrote to you` };
    case "parked":
      return { icon: "warning", href: `/ladders/${ladder}`, title: `${own} was set aside by the ${ladder} ladder` };
    case "held":
      return { icon: "warning", href: `/ladders/${ladder}`, title: `${own} waits for a retry on the ${ladder} ladder` };
    case "cancelled":
      return battle
        ? { icon: "warning", href: linkToBattle(battle), title: "An admin cancelled your battle" }
        : { icon: "warning", title: "An admin cancelled your unfinished battles" };
    case "storage":
      return { icon: "warning", href: "/account", title: "Your history is full, so you can start nothing new" };
    case "comparison":
      return { icon: "target", href: `/compare/${comparison}`, title: comparisonTitle(message) };
  }
  const ofTournament = tournamentSummary(message);
  if (ofTournament) return { ...ofTournament, href: `/tournaments/${tournament}` };
  return { icon: "mail", title: `A message of the type ${type}` };
}
