// Completion and hover help for the bot API.

import { type Completion, type CompletionContext, snippetCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { handlerLead, handlerSnippet, type Topic, topicsAfter, topicsIn } from "./help.ts";

/** A parameter is looked for this far above its use. */
const lookBack = 20_000;

const textBefore = (state: EditorState, at: number) => state.sliceDoc(Math.max(0, at - lookBack), at);

const inProse = (state: EditorState, at: number) => /comment|string/i.test(syntaxTree(state).resolveInner(at, -1).name);

export function completionAndHelp(language: string): Extension {
  const all = topicsIn(language);

  function complete(context: CompletionContext) {
    const from = context.matchBefore(/\w*/)?.from ?? context.pos;
    const before = textBefore(context.state, from);
    const afterAccess = /(?:[A-Za-z_)]\.|->|::)$/.test(before.slice(-2));
    if (inProse(context.state, context.pos) || (from === context.pos && !afterAccess && !context.explicit)) return null;
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const lead = line.trim() === "" ? handlerLead(language, before) : "";
    const options = topicsAfter(before, language, all)
      .filter(({ kind }) => !(afterAccess && kind === "handler"))
      .map((topic) => completionOf(topic, language, lead));
    return { from, options, validFor: /^\w*$/ };
  }

  const hover = hoverTooltip(
    ({ state }, at) => {
      const word = state.wordAt(at);
      if (!word || inProse(state, word.to)) return null;
      const name = state.sliceDoc(word.from, word.to);
      const topic = topicsAfter(textBefore(state, word.from), language, all).find(({ label }) => label === name);
      return topic ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: card(topic) }) } : null;
    },
    { hideOnChange: true },
  );

  const data = [{ autocomplete: complete }];
  return [EditorState.languageData.of(() => data), hover];
}

function completionOf(topic: Topic, language: string, lead: string): Completion {
  const { label, signature, kind, needs } = topic;
  const detail = signature.slice(label.length);
  // Robot's own calls in degrees are what most people want, so they come first.
  const boost = (needs ? 0 : 1) + (/radians/i.test(label) ? 0 : 2);
  const completion = { label, detail, boost, type: kind === "handler" ? "function" : kind, info: () => card(topic) };
  if (kind === "handler") return snippetCompletion(lead + handlerSnippet(topic, language), completion);
  if (detail === "") return completion;
  const required = detail
    .slice(1, -1)
    .split(", ")
    .filter((name) => /^\w/.test(name));
  return snippetCompletion(`${label}(${required.map((name) => `#{${name}}`).join(", ")})#{}`, completion);
}

function card({ signature, doc, needs }: Topic): HTMLElement {
  const element = (tag: string, textContent: string) => Object.assign(document.createElement(tag), { textContent });
  const dom = Object.assign(document.createElement("div"), { className: "help" });
  dom.append(element("code", signature), element("p", doc));
  if (needs) dom.append(element("small", `Needs ${needs}.`));
  return dom;
}
