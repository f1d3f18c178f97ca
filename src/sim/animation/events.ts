import { event } from '../../core/ecs/index.ts';
import { entity, string } from '../../core/schema/index.ts';

const sourceFields = () => ({
  /** The model, the sprite or the holder of the keyframes. */
  entity: entity(),
  /** The `AnimationLayer` that plays the clip, if one does. */
  layer: entity(),
  /** The name of the clip, the tag or the keyframes. */
  clip: string(),
});

/** Playback has crossed a named moment of a clip. */
export const ClipEvent = /* @__PURE__ */ (() => event('ClipEvent', { ...sourceFields(), name: string() }))();

/** A clip that doesn't loop has reached its end, or its start if it plays backward. */
export const ClipEnded = /* @__PURE__ */ (() => event('ClipEnded', sourceFields()))();
