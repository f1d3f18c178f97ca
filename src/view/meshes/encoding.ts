import type { BindGroup, Pipeline, RenderPass, Texture } from '../gpu/index.ts';
import type { DrawList } from './draw-list.ts';
import { BLENDED, DEPTH, isShapedByStyle } from './pipelines.ts';
import type { Page } from './pool.ts';
import type { Stock } from './stock.ts';

/**
 * Draws the steps of a list that suit a purpose. Groups 1 and 2 are the caller's to bind, for a lit one. What
 * shows `picture`, which is being drawn, is left out.
 */
export function encode(
  pass: RenderPass,
  stock: Stock,
  list: DrawList,
  purpose: number,
  picture?: Texture,
): void {
  const { pipelines, materials, counts } = stock;
  const { batches, indexCounts, firstIndices, instanceCounts, alike } = list;
  const end = purpose < BLENDED || purpose === DEPTH ? list.solidSteps : list.steps;
  let step = purpose === BLENDED ? list.solidSteps : 0;
  let instance = purpose === BLENDED ? list.solidInstances : 0;
  let pipeline: Pipeline | undefined;
  let paints: BindGroup | undefined;
  let page: Page | undefined;
  let stage = -1;
  while (step < end) {
    const batch = batches[step]!;
    const { kind, style, piece } = batch;
    const isStyled = purpose <= BLENDED || isShapedByStyle(style);
    const instances = instanceCounts[step]!;
    if (picture && materials.showsPicture(style, picture)) {
      instance += instances;
      step++;
      continue;
    }
    const wanted = pipelines.of(kind, purpose);
    if (wanted !== pipeline) pass.setPipeline((pipeline = wanted));
    if (batch.stage !== stage) pass.setBindGroup(0, list.groupOf((stage = batch.stage)));
    if (!paints || (isStyled && style.group !== paints)) pass.setBindGroup(3, (paints = style.group));
    if (piece.page !== page) {
      page = piece.page;
      pass.setVertexBuffer(0, page.vertices.buffer!);
      pass.setIndexBuffer(page.indices.buffer!, 'uint32');
    }

    const first = step++;
    let indices = indexCounts[first]! * instances;
    for (; instances === 1 && step < end && instanceCounts[step] === 1; step++) {
      if (!alike[step]) {
        const next = batches[step]!;
        if (next.piece.page !== page || next.stage !== stage) break;
        if (isStyled || picture || pipelines.of(next.kind, purpose) !== pipeline) break;
      }
      indices += indexCounts[step]!;
    }
    if (step - first > 1) pass.multiDrawIndexed(indexCounts, firstIndices, first, step - first, instance);
    else pass.drawIndexed(indexCounts[first]!, instances, firstIndices[first], 0, instance);
    instance += instances * (step - first);
    counts.draws++;
    if (page.layout.topology === 'triangle-list') counts.triangles += indices / 3;
  }
}
