import type { Param } from '../output.ts';

/** `scale` multiplies every value. */
export function paramOf(param: AudioParam, scale = 1): Param {
  let isFresh = true;
  return {
    follow(points) {
      const [first] = points;
      if (isFresh) param.value = first!.value * scale;
      param.cancelScheduledValues(first!.time);
      // Cancelling takes the whole of a ramp that is under way, so the part that has passed is put back.
      if (!isFresh) param.linearRampToValueAtTime(first!.value * scale, first!.time);
      param.setValueAtTime(first!.value * scale, first!.time);
      for (const { time, value } of points.slice(1)) param.linearRampToValueAtTime(value * scale, time);
      isFresh = false;
    },
  };
}

export function gainOf(context: BaseAudioContext, gain = 1): GainNode {
  const node = context.createGain();
  node.gain.value = gain;
  return node;
}

export function chain(...nodes: AudioNode[]): void {
  for (let i = 1; i < nodes.length; i++) nodes[i - 1]!.connect(nodes[i]!);
}

/** A timer on the audio clock, which goes on when frames don't and stands still when sound does. */
export function at(context: BaseAudioContext, when: number, run: () => void): void {
  const timer = context.createConstantSource();
  timer.offset.value = 0;
  timer.connect(context.destination);
  timer.addEventListener('ended', () => {
    timer.disconnect();
    run();
  });
  timer.start();
  timer.stop(when);
}
