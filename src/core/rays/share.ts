import type { RayScene } from './layout.ts';

type Words = Float32Array | Uint32Array;

/** All that a scene holds, for hashing. */
export function sceneArrays(scene: RayScene): Words[] {
  const { sky, backdrop } = scene;
  const arrays = [scene, sky, backdrop].flatMap((part): unknown[] => Object.values(part)).filter(isWords);
  return [...arrays, Float32Array.of(sky.rotation, backdrop.rotation)];
}

/** A copy in shared memory, which posting to a worker doesn't copy again. */
export function shareScene(scene: RayScene): RayScene {
  return { ...shared(scene), sky: shared(scene.sky), backdrop: shared(scene.backdrop) };
}

function isWords(value: unknown): value is Words {
  return ArrayBuffer.isView(value);
}

function shared<Holder extends object>(holder: Holder): Holder {
  const entries = Object.entries(holder).map(([name, value]) => {
    if (!isWords(value)) return [name, value];
    const memory = new SharedArrayBuffer(value.byteLength);
    new Uint32Array(memory).set(new Uint32Array(value.buffer, value.byteOffset, value.length));
    return [name, value instanceof Float32Array ? new Float32Array(memory) : new Uint32Array(memory)];
  });
  return Object.fromEntries(entries) as Holder;
}
