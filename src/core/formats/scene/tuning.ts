import type { Kind } from '../../ecs/index.ts';
import { Intake } from '../../schema/index.ts';
import { FileIntake, type AssetCheck } from './file-intake.ts';
import type { TuningData } from './format.ts';
import type { Mistake } from './mistakes.ts';

/** A file's schema is declared as a kind with this name, so that tools find each game's own. No world stores it. */
export function tuningKindName(assetName: string): string {
  return `$Tuning ${assetName}`;
}

export function acceptTuning(
  { schema }: Kind,
  data: TuningData,
  checkAsset?: AssetCheck,
): { values: unknown; mistakes: Mistake[] } {
  const intake = new FileIntake(checkAsset);
  const given = intake.given('values', schema, data.values);
  const { mistakes } = intake;
  // Defaults are filled in apart, as they needn't keep to a file's rules: one may be infinite.
  return { values: mistakes.length === 0 && schema.accept(given, new Intake('values')), mistakes };
}
