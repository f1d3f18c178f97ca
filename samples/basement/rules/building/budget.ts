import { integer, refuse, resource, type Outlook, type Tick } from 'tickwright';

/** The day job earns credits, and allies fetch parts. */
export const Budget = resource('Budget', { credits: integer(), parts: integer() });

export interface Price {
  readonly cost: number;
  readonly parts: number;
}

export function refuseIfDear(world: Outlook, price: Price) {
  const { credits, parts } = world.get(Budget);
  const short = price.cost - credits;
  if (short > 0) return refuse('too-dear', `You are $${short} short.`, { short });
  const missing = price.parts - parts;
  if (missing <= 0) return undefined;
  return refuse('no-parts', `It needs ${missing} more ${missing === 1 ? 'part' : 'parts'}.`, {
    short: missing,
  });
}

export function pay(tick: Tick, { cost, parts }: Price): void {
  const budget = tick.write(Budget);
  budget.credits -= cost;
  budget.parts -= parts;
}
