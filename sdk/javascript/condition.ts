/** Something for addCustomEvent or waitFor to test. Pass a function, or extend this and define test. */
export class Condition {
  constructor(
    readonly name = "",
    private readonly holds?: () => boolean,
    /** From 0 to 99. */
    public priority = 80,
  ) {}

  /** Says whether the condition holds. It may not make a blocking call. */
  test(): boolean {
    if (typeof this.holds !== "function") throw new TypeError(`the condition "${this.name}" has no test`);
    return this.holds();
  }
}

let conditions: Condition[] = [];
const ids = new Map<unknown, number>();

/** Returns the number by which the host knows a condition, for the rest of the round. */
export function idOfCondition(condition: Condition | (() => boolean)): number {
  let id = ids.get(condition);
  if (id === undefined) {
    id = conditions.push(typeof condition === "function" ? new Condition(condition.name, condition) : condition) - 1;
    ids.set(condition, id);
  }
  return id;
}

export function conditionWithId(id: number): Condition {
  return conditions[id];
}

export function forgetConditions(): void {
  conditions = [];
  ids.clear();
}
