import type { Device } from '../device.ts';
import type { PassDescriptor, RenderPass } from '../pass.ts';

/** Measures how long the GPU takes over passes. */
export interface PassTimer {
  /** As the device's, for a pass that is to be measured. Call `endPass` once it has ended. */
  beginPass(descriptor: PassDescriptor): RenderPass;
  endPass(): void;
  /** Milliseconds for the passes since the last call, in order. It may give fewer, or none. */
  collect(): Promise<number[]>;
  destroy(): void;
}

/** A chunk of its own, which only those who measure download. Nothing without the `timestamps` capability. */
export async function loadPassTimer(device: Device): Promise<PassTimer | undefined> {
  if (!device.capabilities.timestamps) return undefined;
  const { createPassTimer } = await import('./timers.ts');
  return device.isLost ? undefined : createPassTimer(device);
}
