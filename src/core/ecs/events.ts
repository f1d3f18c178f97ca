import { Intake, list, StructSchema, type Fields, type ListSchema } from '../schema/index.ts';
import { resource, type Resource } from './component.ts';

/** What `event` declares: the name and the fields of something that systems emit and hear. */
export interface EventKind<F extends Fields = Fields> {
  readonly name: string;
  readonly schema: StructSchema<F, unknown>;
  readonly intake: Intake;
}

/** One reader's queue of one kind of event. It is a resource, so pending events are part of the state. */
export interface EventReader<F extends Fields = Fields> {
  readonly event: EventKind<F>;
  readonly inbox: Resource<{ events: ListSchema }>;
}

/**
 * Declares something that can happen, with its data. Rules send it with `tick.emit`, and hear it with `on`. A view
 * hears it with `frame.subscribe`.
 */
export function event<F extends Fields = {}>(name: string, fields?: F): EventKind<F> {
  return { name, schema: new StructSchema(fields ?? ({} as F)), intake: new Intake(name) };
}

/**
 * A queue of its own for one reader of an event, as each `on` system has. `name` tells it from the event's others in
 * hashes and files.
 */
export function eventReader<F extends Fields>(kind: EventKind<F>, name: string): EventReader<F> {
  const events: ListSchema = Object.assign(list(kind.schema as StructSchema), { isQueue: true });
  return { event: kind, inbox: resource(`$Inbox(${kind.name}, ${name})`, { events }) };
}
