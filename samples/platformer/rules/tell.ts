import { Transform2, type Entity, type Tick, type ValueOf } from 'tickwright';
import { Happened } from './state.ts';

export type Happening = ValueOf<typeof Happened.schema>['what'];

/** Says that it happened where the entity is, or that far above. */
export function tell(tick: Tick, what: Happening, entity: Entity, above = 0): void {
  const { x, y } = tick.get(entity, Transform2);
  tick.emit(Happened, { what, x, y: y + above });
}
