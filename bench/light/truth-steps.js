const step = (name, volumes, reflections, enabled) => ({
  name,
  effects: { bakedLight: { volumes, reflections }, ambientOcclusion: { enabled } },
});

/** Each has all that the one before has. */
export const STEPS = [
  step('none', 0, 0, false),
  step('volume', 8, 0, false),
  step('probes', 8, 16, false),
  step('occlusion', 8, 16, true),
];

/** Linear light as the canvas shows it with no tone map. */
export function encoded(light) {
  const curve = (value) => (value < 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
  return Uint8Array.from(light, (value) => Math.round(255 * curve(Math.min(value, 1))));
}

/** Over red, green and blue. */
export function meanError(pixels, reference) {
  const sum = pixels.reduce((all, byte, at) => all + (at % 4 < 3 ? Math.abs(byte - reference[at]) : 0), 0);
  return sum / (0.75 * pixels.length);
}
