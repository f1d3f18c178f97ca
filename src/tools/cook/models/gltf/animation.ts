import type { ModelClip, ModelMesh, ModelSkin, ModelTrack } from '../../../../core/formats/index.ts';
import type { Accessors } from './accessors.ts';
import type { Field } from '../../field.ts';
import type { Source } from './source.ts';

const WIDTHS = { translation: 3, rotation: 4, scale: 3, weights: 1 };
const INTERPOLATIONS = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;

export function readSkins(source: Source, accessors: Accessors): ModelSkin[] {
  return source.list('skins').map((skin) => {
    const joints = skin
      .get('joints')
      .items()
      .map((joint) => joint.pick(source.list('nodes')).index);
    const given = skin.get('inverseBindMatrices');
    const matrices = given.exists
      ? accessors.floats(given, [16]).values
      : Float32Array.from({ length: joints.length * 16 }, (_, at) => Number((at % 16) % 5 === 0));
    if (matrices.length < joints.length * 16)
      given.reject(`has ${matrices.length / 16} matrices for ${joints.length} joints.`);
    return { name: skin.name, joints, inverseBindMatrices: matrices.subarray(0, joints.length * 16) };
  });
}

export function readClips(source: Source, accessors: Accessors, meshes: readonly ModelMesh[]): ModelClip[] {
  const inOrder = new Set<Float32Array>();
  const readTimes = (input: Field): Float32Array => {
    const { values: times } = accessors.floats(input, [1]);
    if (
      !inOrder.has(times) &&
      (times.length === 0 || times.some((time, key) => key > 0 && time < times[key - 1]!))
    )
      input.reject('there must be at least one key, and times must rise.');
    inOrder.add(times);
    return times;
  };

  const readTrack = (channel: Field, samplers: readonly Field[]): ModelTrack[] => {
    const target = channel.get('target');
    // Such a channel belongs to an extension, which has had its warning.
    if (!target.get('node').exists || !Object.hasOwn(WIDTHS, target.get('path').text())) return [];
    const node = target.get('node').pick(source.list('nodes'));
    const property = target.get('path').text() as ModelTrack['property'];
    const mesh = node.get('mesh');
    const perKey = property !== 'weights' ? 1 : mesh.exists ? mesh.pick(meshes).targets.length : 0;
    if (perKey === 0) {
      source.job.warn(`Node ${node.index} has no morph targets, so the tracks for its weights are left out.`);
      return [];
    }
    const sampler = channel.get('sampler').pick(samplers);
    const interpolation = sampler.get('interpolation').choice(INTERPOLATIONS, 'LINEAR');
    const times = readTimes(sampler.get('input'));
    const { values, count } = accessors.floats(sampler.get('output'), [WIDTHS[property]]);
    const needed = times.length * perKey * (interpolation === 'cubic' ? 3 : 1);
    if (count !== needed) sampler.get('output').reject(`has ${count} values where its keys need ${needed}.`);
    return [{ node: node.index, property, interpolation, times, values }];
  };

  const taken = new Set<string>();
  return source.list('animations').map((animation) => {
    let name = animation.name || `clip ${animation.index}`;
    while (taken.has(name)) name += ` ${animation.index}`;
    taken.add(name);
    const samplers = animation.get('samplers').items();
    const tracks = animation
      .get('channels')
      .items()
      .flatMap((channel) => readTrack(channel, samplers));
    return { name, duration: tracks.reduce((end, { times }) => Math.max(end, times.at(-1)!), 0), tracks };
  });
}
