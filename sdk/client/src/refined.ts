/** A generated type in which some fields are stated more exactly than the OpenAPI description states them. */
export type Refined<Generated, Fields extends Partial<Generated>> = Omit<Generated, keyof Fields> & Fields;
