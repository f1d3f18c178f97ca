import { expect, test } from 'vitest';
import { childOf, includeInactive, Parent, slotOf } from '../../../src/core/ecs/index.ts';
import { Mat4, Random, Vec3 } from '../../../src/core/math/index.ts';
import { AnimationLayer, Animator, BoneOverride } from '../../../src/sim/animation/index.ts';
import { Mesh, Model, MorphWeights, Skin } from '../../../src/sim/appearance/index.ts';
import { teleport, Transform3 } from '../../../src/sim/transform/index.ts';
import { randomModel, randomPoint, randomPose, randomTurn } from './models.ts';
import { Plain } from './plain.ts';
import { greatestGap, Rig } from './rig.ts';

const SEEDS = [1, 2, 3, 4];

/** A world that is changed at random, and checked against the plain model. */
class Trial {
  rig = new Rig();
  plain = new Plain(this.rig);
  world = this.rig.world;
  jumped = new Set();
  /** By slot: all that the last frame gave for it. */
  shown = new Map();
  figures = [];

  constructor(seed, tolerance) {
    this.random = new Random(seed);
    this.tolerance = tolerance;
  }

  any(...terms) {
    const all = this.world.all([...terms, includeInactive]);
    return all.length > 0 ? this.random.pick(all) : this.world.spawn(...terms);
  }

  jump(entity) {
    this.jumped.add(entity);
    return entity;
  }

  get plainEdits() {
    const { world, random } = this;
    const spawn = () =>
      world.spawn(
        ...[Transform3(randomPose(random)), Mesh, childOf(this.any())].filter(() => random.chance(0.7)),
      );
    const move = () => Object.assign(world.write(this.any(Transform3), Transform3), randomPose(random));
    const reparent = () => {
      const [child, parent] = [this.any(), this.any()];
      for (let above = parent; above !== null; above = world.parentOf(above)) if (above === child) return;
      world.add(this.jump(child), childOf(parent));
    };
    return [
      spawn,
      spawn,
      spawn,
      move,
      move,
      move,
      reparent,
      () => random.chance(0.4) && world.despawn(this.any()),
      () => world.remove(this.jump(this.any(Transform3)), Transform3),
      () => world.add(this.any(), Transform3({ ...randomPose(random), scale: { x: -1, y: 1, z: 1.5 } })),
      () => world.add(this.any(), Mesh),
      () => world.remove(this.any(), Mesh),
      () => teleport(world, this.jump(this.any(Transform3)), randomPoint(random)),
      () => world.setActive(this.any(), random.chance(0.7)),
      () => {
        const entity = this.any();
        if (world.remove(entity, Parent)) this.jump(entity);
      },
    ];
  }

  get animationEdits() {
    const { world, random, rig } = this;
    const clip = () => random.pick(['a', 'b', 'c']);
    const player = () => ({
      ...(random.chance(0.5) ? { clip: clip() } : { blend: [0, 1].map((x) => ({ clip: clip(), x })) }),
      x: random.next(),
      time: random.next(),
      speed: random.pick([0, 1, 9]),
      weight: random.pick([1, 1, 0.6]),
    });
    const onRoot = (edit) => () => {
      const roots = world.all([Model]);
      if (roots.length > 0) edit(random.pick(roots));
    };
    const layer = () =>
      AnimationLayer({
        ...player(),
        additive: random.chance(0.5),
        mask: random.pick([[], ['n1'], ['n2', 'n7']]),
      });
    return [
      () => world.count([Model]) < 3 && rig.spawn(random.pick(this.figures), Animator(player())),
      onRoot((root) => world.add(root, Animator(player()))),
      onRoot((root) => world.has(root, Animator) && (world.write(root, Animator).clip = clip())),
      onRoot((root) => world.spawn(childOf(root), layer())),
      onRoot((root) => random.chance(0.3) && world.remove(root, Animator)),
      () =>
        world.add(
          this.any(),
          BoneOverride({
            position: random.pick([null, { x: random.next() }]),
            rotation: random.pick([null, { y: 0.6, w: 0.8 }]),
            scale: random.pick([null, { y: 2 }]),
            weight: random.next(),
            mode: random.pick(['add', 'replace']),
          }),
        ),
      () => world.remove(this.any(BoneOverride), BoneOverride),
      () => world.add(this.any(MorphWeights), MorphWeights({ weights: [random.next(), random.next()] })),
    ];
  }

  run(rounds, edits) {
    const { rig, plain, world, random } = this;
    let snapshot;
    for (let round = 0; round < rounds; round++) {
      plain.keep();
      rig.tick(() => {
        for (let count = random.integer(0, 4); count > 0; count--) {
          const inactive = world.all([includeInactive]).filter((entity) => !world.isActive(entity));
          random.pick(edits)();
          for (const entity of inactive) if (world.isActive(entity)) this.jump(entity);
        }
        for (const layer of world.all([AnimationLayer]))
          if (!world.has(world.parentOf(layer), Model)) world.remove(layer, AnimationLayer);
      });
      for (const entity of this.jumped) plain.before.delete(entity);
      this.jumped.clear();
      if (random.chance(0.1)) snapshot = world.snapshot();
      else if (snapshot && random.chance(0.05)) {
        world.restore(snapshot);
        plain.before.clear();
      }
      for (let frames = random.integer(0, 2); frames > 0; frames--) this.#frame();
    }
  }

  #frame() {
    const { rig, plain, world, random } = this;
    const { places } = rig;
    const all = world.all([includeInactive]);
    if (all.length === 0) return;
    if (random.chance(0.1)) rig.origin = randomPoint(random, -9, 9);
    places.lag = random.pick([0, 0.25, 0.25, 0.9]);
    places.sync();
    for (let count = random.integer(0, 3); count > 0; count--) {
      const entity = random.pick(all);
      this.#expectNear(places.matrixOf(entity), plain.matrixOf(entity));
      if (random.chance(0.6)) continue;
      const [offset, turn] = [randomPoint(random), randomTurn(random)];
      const override = random.pick([{ offset }, { turn }, { rotation: turn }, { scale: 1.5 }]);
      places.override(entity, override);
      plain.overrides.set(entity, { ...plain.overrides.get(entity), ...override });
    }
    const moved = rig.frame(places.lag);
    const shown = new Map(world.all([Mesh]).map((entity) => [slotOf(entity), this.#check(entity)]));
    const changed = [...shown.keys()].filter((slot) => shown.get(slot) !== this.shown.get(slot));
    expect(changed.filter((slot) => !moved.includes(slot))).toEqual([]);
    this.shown = shown;
    places.clearOverrides();
    plain.overrides.clear();
  }

  #check(entity) {
    const { rig, plain, world } = this;
    const { places } = rig;
    const slot = slotOf(entity);
    const shift = Mat4.create();
    shift.set([-rig.origin.x, -rig.origin.y, -rig.origin.z], 12);
    const figure = this.figures.find(({ handle }) => handle === world.get(entity, Mesh).model);
    const vertices = figure?.vertices ?? [];
    const joints = (figure && world.find(entity, Skin)?.joints) ?? [];
    const isSkinned = vertices.some(({ joint }) => world.isAlive(joints[joint] ?? null));
    const isMorphed = figure !== undefined && world.has(entity, MorphWeights);
    expect([places.jointsAt[slot] >= 0, places.weightsAt[slot] >= 0]).toEqual([isSkinned, isMorphed]);

    const drawn = rig.drawn(entity);
    const weights = isMorphed ? rig.weightsOf(entity, 2) : [0, 0];
    if (isMorphed) this.#expectNear(weights, plain.poseOf(entity).weights);
    if (!isSkinned) this.#expectNear(drawn, Mat4.multiply(shift, plain.matrixOf(entity)));
    const stretch = places.stretch[slot];
    const stretched = Vec3.length(Mat4.transformVector(drawn, Vec3.normalize(randomPoint(this.random))));
    expect([Math.sign(stretch), stretched <= Math.abs(stretch) * 1.00001]).toEqual([
      Math.sign(Mat4.determinant(drawn)),
      true,
    ]);

    const [x, y, z, radius] = places.deformedBounds.subarray(slot * 4);
    const matrices = [drawn];
    for (const { joint, offsets, ...point } of isSkinned || isMorphed ? vertices : []) {
      const matrix = isSkinned ? rig.skinning(entity, joint) : drawn;
      matrices.push(matrix);
      if (isSkinned && world.isAlive(joints[joint])) {
        const inverse = Mat4.copy(figure.model.skins[0].inverseBindMatrices.subarray(joint * 16));
        this.#expectNear(matrix, Mat4.multiply(Mat4.multiply(shift, plain.matrixOf(joints[joint])), inverse));
      }
      offsets.forEach((offset, target) => Vec3.addScaled(point, offset, weights[target], point));
      const own = Mat4.transformPoint(Mat4.multiply(Mat4.invert(drawn), matrix), point);
      if (!(Vec3.distance(own, { x, y, z }) <= radius + 1e-4))
        expect.fail('A vertex lies outside its bounds.');
    }
    return `${matrices} ${weights}`;
  }

  #expectNear(actual, expected) {
    const size = Math.max(1, ...expected.map(Math.abs));
    if (!(greatestGap(actual, expected) <= this.tolerance * size)) expect([...actual]).toEqual([...expected]);
  }
}

test.each(SEEDS)('entities are where a plain model has them, whatever is done to them (seed %i)', (seed) => {
  const trial = new Trial(seed, 1e-5);
  trial.run(100, trial.plainEdits);
  expect(trial.rig.codes).toEqual([]);
});

test.each(SEEDS)(
  'animated models are posed as a plain model has them, within their bounds (seed %i)',
  (seed) => {
    const trial = new Trial(seed, 4e-3);
    trial.figures = ['one', 'other'].map((name) => randomModel(trial.random, name));
    for (const figure of trial.figures) trial.rig.load(figure);
    const { animationEdits, plainEdits } = trial;
    animationEdits[0]();
    trial.run(50, [...animationEdits, ...animationEdits, ...plainEdits]);

    trial.world.despawnAll([includeInactive]);
    trial.rig.frame();
    expect([trial.rig.places.deforms.count, trial.rig.places.matrices.count]).toEqual([0, 0]);
  },
);
