import { fail } from '../../../core/errors/index.ts';
import type { Capabilities } from '../device.ts';
import type { GpuObject } from '../resources.ts';
import type { Support } from './support.ts';

/** What the checks need to know of a device. */
export interface Checked extends Support {
  readonly isLost: boolean;
  readonly inPass: boolean;
  readonly objects: ReadonlySet<GpuObject>;
}

export function checkLive(device: Checked, object: GpuObject): void {
  if (device.isLost || device.objects.has(object)) return;
  fail('gpu-destroyed', `"${object.label}" was destroyed, or belongs to another device.`, 'Create it again.');
}

export function checkBetweenPasses(device: Checked, call: string): void {
  if (device.isLost || !device.inPass) return;
  fail(
    'gpu-pass-open',
    `${call} was called while a pass was open.`,
    'Call it before the pass begins, or after it ends.',
  );
}

export function checkCapability(device: Checked, name: keyof Capabilities, label: string): void {
  if (device.capabilities[name]) return;
  fail(
    'gpu-capability',
    `"${label}" needs ${name}, which this device lacks.`,
    `Ask capabilities.${name} first.`,
  );
}

/** Whether a stretch lies inside 0 to `limit`, in whole numbers. */
export function within(start: number, length: number, limit: number): boolean {
  return (
    Number.isInteger(start) &&
    Number.isInteger(length) &&
    start >= 0 &&
    length >= 0 &&
    start + length <= limit
  );
}
