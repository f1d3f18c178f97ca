import { compareValues } from '../../../core/schema/index.ts';
import type { Device, Pipeline, PipelineDescriptor } from '../../../view/gpu/index.ts';

interface Spare {
  readonly descriptor: PipelineDescriptor;
  readonly pipeline: Pipeline;
  readonly destroy: () => void;
}

/** Hands a view's pipelines on to the next, since compiling them again would be most of an edit's time. */
export class SparePipelines {
  readonly device: Device;
  readonly #spares = new Set<Spare>();

  constructor(device: Device) {
    this.device = device;
    const create = device.createPipeline.bind(device);
    device.createPipeline = (descriptor) => {
      for (const spare of this.#spares)
        if (!compareValues(spare.descriptor, descriptor) && this.#spares.delete(spare)) return spare.pipeline;
      const pipeline = create(descriptor);
      const spare = { descriptor, pipeline, destroy: pipeline.destroy.bind(pipeline) };
      pipeline.destroy = () => void this.#spares.add(spare);
      return pipeline;
    };
  }

  /** Destroys those that nothing has taken, but the engine's own, which are few and which any view may need. */
  prune(isEngines: (descriptor: PipelineDescriptor) => boolean): void {
    for (const spare of this.#spares)
      if (!isEngines(spare.descriptor) && this.#spares.delete(spare)) spare.destroy();
  }
}
