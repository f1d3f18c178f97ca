import { fail } from '../../../core/errors/index.ts';
import type { Dispatch, PassDescriptor } from '../pass.ts';
import type { ComputePipeline, Pipeline } from '../pipeline.ts';
import type { BindGroup } from '../resources.ts';
import type { GroupLayout } from '../shader.ts';
import { checkBetweenPasses, checkCapability, type Checked, checkLive } from './check-lifetime.ts';
import { bindingKey } from './check-pipelines.ts';
import { checkRegion } from './check-resources.ts';
import { completeRegion, isDepth, isFloatColor } from './formats.ts';

export function checkPass(device: Checked, { label = '', colors, depth }: PassDescriptor): void {
  checkBetweenPasses(device, 'beginPass');
  const refuse = (problem: string, remedy: string) =>
    fail('gpu-pass', `The pass "${label}" ${problem}`, remedy);
  const { colorAttachments } = device.limits;
  if (colors.length > colorAttachments) {
    fail(
      'gpu-limit',
      `The pass "${label}" has ${colors.length} colour attachments.`,
      `Use at most ${colorAttachments}.`,
    );
  }
  const sizes = new Set<string>();
  for (const attachment of depth ? [...colors, depth] : colors) {
    const { texture } = attachment;
    const region = completeRegion(texture, attachment);
    checkRegion(device, texture, region);
    if (isFloatColor(texture.format)) checkCapability(device, 'floatTargets', texture.label);
    if (isDepth(texture.format) !== (attachment === depth)) {
      refuse(
        `has "${texture.label}" in the wrong place.`,
        'Give depth formats as depth, and others as colours.',
      );
    }
    sizes.add(`${region.width}×${region.height} with ${texture.sampleCount} samples`);
  }
  if (sizes.size !== 1) {
    refuse(
      `draws into ${[...sizes].join(' and ') || 'nothing'}.`,
      'Give it attachments of one size and sample count.',
    );
  }
  for (const { texture, resolve } of colors) {
    if (!resolve) continue;
    checkLive(device, resolve);
    const alike =
      resolve.format === texture.format &&
      resolve.width === texture.width &&
      resolve.height === texture.height;
    if (alike && texture.sampleCount > 1 && resolve.sampleCount === 1) continue;
    refuse(
      `cannot resolve "${texture.label}" into "${resolve.label}".`,
      'Resolve 4 samples into 1, of the same size and format.',
    );
  }
}

export function checkDispatch(device: Checked, { pipeline, groups }: Dispatch): void {
  checkBetweenPasses(device, 'dispatch');
  checkLive(device, pipeline);
  checkGroupsFit(device, pipeline, groups);
}

export function checkGroupsFit(
  device: Checked,
  pipeline: Pipeline | ComputePipeline,
  groups: readonly (BindGroup | undefined)[],
): void {
  const { shader, groups: layouts = shader.groups } = pipeline.descriptor;
  for (const [index, layout] of layouts.entries()) {
    if (layout.length === 0) continue;
    const group = groups[index];
    if (group) checkLive(device, group);
    if (group && (group.layout === layout || layoutKey(group.layout) === layoutKey(layout))) continue;
    fail(
      'gpu-binding',
      `The pipeline "${pipeline.label}" has ${group ? `the unlike "${group.label}"` : 'nothing'} as group ${index}.`,
      `Bind a group with ${layout.map(({ name }) => name).join(', ')}.`,
    );
  }
}

function layoutKey(layout: GroupLayout): string {
  return layout.map(bindingKey).toSorted().join(';');
}
