import { DEVELOPMENT, USES_EFFECTS, USES_MODELS } from '#mode';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { ActionSpec } from '../../../sim/input/index.ts';
import { POINTER_PLANES, type PointerPlane } from '../../cameras/index.ts';
import { blankModel, loadModel } from '../../materials/index.ts';
import type { SolidSupport } from '../solid-hook.ts';
import { view, type View } from '../view.ts';
import type { Frame3 } from './frame3.ts';
import { checkGraphics, type GraphicsOptions } from './graphics.ts';
import { loadShaders } from './shaders.ts';
import { SolidWorld } from './solid-world.ts';

/** How a game with meshes is shown. */
export interface View3<Spec extends ActionSpec = ActionSpec>
  extends Omit<View<Spec>, 'start' | 'update' | 'solids'>, GraphicsOptions {
  /** Default `xz`, the ground. */
  readonly pointerPlane?: PointerPlane;
  /** Runs once, before the first tick. */
  readonly start?: (frame: Frame3<Spec>) => void;
  /** Runs before each frame is drawn. */
  readonly update?: (frame: Frame3<Spec>) => void;
}

const SUPPORT: SolidSupport = {
  World: SolidWorld,
  load: loadShaders,
  decode(bytes, { name, entry: { kind } }, blank) {
    if (USES_MODELS && kind === 'model')
      return (blank ? blankModel : loadModel)(bytes, `The model "${name}"`);
    return kind === 'material' ? JSON.parse(new TextDecoder().decode(bytes)) : bytes;
  },
};

/** Declares a view that draws meshes too. Calling it is what brings the 3D renderer into a game's bundle. */
export function view3<Spec extends ActionSpec = ActionSpec>(definition: View3<Spec> = {}): View {
  if (DEVELOPMENT) check(definition as object as View3);
  const { effects, features = [] } = definition;
  return {
    ...view(definition as object as View),
    ...(USES_EFFECTS && effects && { features: [...features, ...effects.map(({ feature }) => feature)] }),
    solids: SUPPORT,
  };
}

function check({ pointerPlane = 'xz', ...definition }: View3): void {
  if (!POINTER_PLANES.includes(pointerPlane))
    fail(
      'view-invalid',
      `There is no pointer plane "${pointerPlane}".`,
      suggest(pointerPlane, POINTER_PLANES),
    );
  // A record, so that the compiler asks for any option that `view` gains.
  const flat: Record<keyof View, true> = {
    actions: true,
    screen: true,
    background: true,
    bars: true,
    pixelsPerUnit: true,
    pixelArt: true,
    features: true,
    lobby: true,
    notices: true,
    start: true,
    update: true,
    solids: true,
  };
  checkGraphics(
    Object.fromEntries(Object.entries(definition).filter(([name]) => !Object.hasOwn(flat, name))),
  );
}
