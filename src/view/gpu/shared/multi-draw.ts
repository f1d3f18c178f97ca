import type { RenderPass } from '../pass.ts';

/** What `multiDrawIndexed` means. */
export function drawOneByOne(
  pass: RenderPass,
  indexCounts: Int32Array,
  firstIndices: Int32Array,
  start: number,
  count: number,
  firstInstance: number,
): void {
  for (let draw = 0; draw < count; draw++)
    pass.drawIndexed(indexCounts[start + draw]!, 1, firstIndices[start + draw], 0, firstInstance + draw);
}
