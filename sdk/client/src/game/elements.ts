/** What may go into an element. Text stays text. */
export type Content = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...content);
}

export function fill<Parent extends HTMLElement>(parent: Parent, ...content: Content[]): Parent {
  parent.replaceChildren(...content.filter((part) => part !== false && part !== undefined));
  return parent;
}

export const button = (words: string, onclick: () => void) => element("button", { type: "button", onclick }, words);

/** A drop-down list, which tells the place of the choice. */
export function choice(label: string, choices: string[], chosen: number, choose: (index: number) => void) {
  const options = choices.map((words, index) => element("option", { selected: index === chosen }, words));
  const list = element("select", { ariaLabel: label, onchange: () => choose(list.selectedIndex) }, ...options);
  return list;
}

export function checkbox(words: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return element("label", {}, box, ` ${words}`);
}

/** A field with a button. It is emptied once `submit` has resolved to true. */
export function textForm(label: string, verb: string, maxLength: number, submit: (text: string) => Promise<boolean>) {
  const field = element("input", { ariaLabel: label, placeholder: label, maxLength, required: true });
  const onsubmit = async (event: Event) => {
    event.preventDefault();
    const text = field.value;
    if ((await submit(text)) && field.value === text) field.value = "";
  };
  return element("form", { onsubmit }, field, element("button", {}, verb));
}

/** Returns a function that fills an element anew, but only if its key has changed. So an open list stays open. */
export function refiller(parent: HTMLElement): (key: unknown, content: () => Content[]) => void {
  let shown: string | undefined;
  return (key, content) => {
    const text = JSON.stringify(key);
    if (text === shown) return;
    shown = text;
    fill(parent, ...content());
  };
}
