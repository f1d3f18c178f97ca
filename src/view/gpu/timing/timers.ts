import type { Device } from '../device.ts';
import type { PassDescriptor } from '../pass.ts';
import type { PassTimer } from './timer.ts';

/** Passes beyond this many in one collection go unmeasured. */
const MOST_PASSES = 256;
const NANOSECONDS_PER_MS = 1e6;
/** From `EXT_disjoint_timer_query_webgl2`. */
const TIME_ELAPSED = 0x88bf;
const GPU_DISJOINT = 0x8fbb;

/** The real back ends show their contexts to this file alone. */
export function createPassTimer(device: Device): PassTimer {
  const { native } = device as Device & { readonly native: unknown };
  if (device.backend === 'webgpu') return webGpuTimer(device, native as GPUDevice);
  return device.backend === 'webgl2'
    ? webGl2Timer(device, native as WebGL2RenderingContext)
    : nullTimer(device);
}

function webGpuTimer(device: Device, gpu: GPUDevice): PassTimer {
  const { QUERY_RESOLVE, COPY_SRC } = GPUBufferUsage;
  const querySet = gpu.createQuerySet({ type: 'timestamp', count: 2 * MOST_PASSES });
  const resolved = gpu.createBuffer({ size: 16 * MOST_PASSES, usage: QUERY_RESOLVE | COPY_SRC });
  let stamps = 0;
  return {
    beginPass(descriptor) {
      if (stamps === querySet.count) return device.beginPass(descriptor);
      const timestampWrites = {
        querySet,
        beginningOfPassWriteIndex: stamps++,
        endOfPassWriteIndex: stamps++,
      };
      return device.beginPass({ ...descriptor, timestampWrites } as PassDescriptor);
    },
    endPass() {},
    async collect() {
      const count = stamps;
      stamps = 0;
      if (count === 0 || device.isLost) return [];
      // This submits the passes, so that they come before what follows.
      void device.idle();
      const staging = gpu.createBuffer({
        size: 8 * count,
        usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
      });
      const encoder = gpu.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, staging, 0, staging.size);
      gpu.queue.submit([encoder.finish()]);
      const times = await staging.mapAsync(GPUMapMode.READ).then(
        () => [...new BigInt64Array(staging.getMappedRange())],
        () => [],
      );
      staging.destroy();
      return Array.from({ length: times.length / 2 }, (_, pass) =>
        Math.max(0, Number(times[2 * pass + 1]! - times[2 * pass]!) / NANOSECONDS_PER_MS),
      );
    },
    destroy() {
      void device.idle();
      querySet.destroy();
      resolved.destroy();
    },
  };
}

function webGl2Timer(device: Device, gl: WebGL2RenderingContext): PassTimer {
  const queries: WebGLQuery[] = [];
  let isMeasuring = false;
  return {
    beginPass(descriptor) {
      // A query that ran while a refused pass threw would spoil the next.
      this.endPass();
      isMeasuring = queries.length < MOST_PASSES && !gl.isContextLost();
      if (isMeasuring) gl.beginQuery(TIME_ELAPSED, queries[queries.push(gl.createQuery()) - 1]!);
      return device.beginPass(descriptor);
    },
    endPass() {
      if (isMeasuring) gl.endQuery(TIME_ELAPSED);
      isMeasuring = false;
    },
    async collect() {
      this.endPass();
      const taken = queries.splice(0);
      const isGone = () => device.isLost || gl.isContextLost();
      const isPending = (query: WebGLQuery) => !gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE);
      while (!isGone() && taken.some(isPending)) await new Promise((resolve) => setTimeout(resolve, 8));
      if (isGone()) return [];
      const times = taken.map((query) => gl.getQueryParameter(query, gl.QUERY_RESULT) / NANOSECONDS_PER_MS);
      for (const query of taken) gl.deleteQuery(query);
      // The GPU changed its clock meanwhile.
      return gl.getParameter(GPU_DISJOINT) ? [] : times;
    },
    destroy() {
      for (const query of queries.splice(0)) if (!device.isLost) gl.deleteQuery(query);
    },
  };
}

/** Nothing is drawn, so every pass takes no time. */
function nullTimer(device: Device): PassTimer {
  const times: number[] = [];
  return {
    beginPass: (descriptor) => device.beginPass(descriptor),
    endPass: () => void times.push(0),
    collect: async () => times.splice(0),
    destroy() {},
  };
}
