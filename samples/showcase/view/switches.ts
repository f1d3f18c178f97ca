// The effects of the study, and a panel with a switch for each.
import type { Entity } from 'tickwright';
import { choice, panel, slider, toggle } from 'tickwright/ui';
import {
  ambientOcclusion,
  bakedLight,
  colorGrade,
  decals,
  depthOfField,
  inkLines,
  outlines,
  pathTracing,
  refraction,
  screenReflections,
  tracedReflections,
  tracedShadows,
  vignette,
  volumetricFog,
  type Frame3,
} from 'tickwright/view';
import { content } from '#content';
import { SetLamp, Study } from '../rules/study.ts';

const QUALITIES = ['low', 'medium', 'high', 'ultra'] as const;

const baked = bakedLight();

const SWITCHES = [
  { name: 'Occlusion', isOn: true, effect: ambientOcclusion({ radius: 0.6 }) },
  { name: 'Screen reflections', isOn: true, effect: screenReflections() },
  { name: 'Light shafts', isOn: true, effect: volumetricFog() },
  { name: 'Refraction', isOn: true, effect: refraction() },
  { name: 'Decals', isOn: true, effect: decals() },
  { name: 'Colour grade', isOn: true, effect: colorGrade({ lut: content.study.afternoon }) },
  { name: 'Vignette', isOn: true, effect: vignette({ strength: 0.35 }) },
  { name: 'Depth of field', isOn: false, effect: depthOfField({ focus: 3, range: 0.3 }) },
  { name: 'Outline', isOn: false, effect: outlines() },
  { name: 'Ink lines', isOn: false, effect: inkLines({ color: '#201510' }) },
  { name: 'Traced shadows', isOn: false, effect: tracedShadows() },
  { name: 'Traced reflections', isOn: false, effect: tracedReflections() },
  { name: 'Path tracing', isOn: false, effect: pathTracing() },
];

export const EFFECTS = [baked, ...SWITCHES.map(({ effect }) => effect)];

/** The island does without them. */
export function applySwitches(isIndoors: boolean) {
  for (const { isOn, effect } of SWITCHES) effect.enabled = isOn && isIndoors;
}

export function switchPanel(frame: Frame3, motes: Entity) {
  const { graphics } = frame;
  const bakedSwitch = (name: string, kind: 'volumes' | 'reflections') =>
    toggle(name, baked[kind] !== 0, (isOn) => (baked[kind] = isOn ? undefined : 0));
  return panel(
    { anchor: 'topRight', margin: 12, width: 290, maxHeight: '94%', scroll: 'y', gap: 0, size: 14 },
    bakedSwitch('Bounced light', 'volumes'),
    bakedSwitch('Reflection probe', 'reflections'),
    toggle('Area light', frame.game.get(Study).isLampLit, (isLit) => void frame.send(SetLamp, { isLit })),
    toggle('Motes', true, (isOn) => frame.setActive(motes, isOn)),
    SWITCHES.map((each) => toggle(each.name, each.isOn, (isOn) => (each.effect.enabled = each.isOn = isOn))),
    choice('Quality', QUALITIES, graphics.quality, (quality) => (graphics.quality = quality)),
    slider('Resolution', graphics.resolutionScale, (scale) => (graphics.resolutionScale = scale), {
      min: 0.5,
      max: 1,
      step: 0.1,
    }),
  );
}
