import type { Align, Region } from './region.ts';
import type { Style } from './style.ts';
import type { Text } from './text.ts';

/** How a {@link button} looks and behaves. */
export interface ButtonOptions extends Style {
  /** Keys that press it, named as for `Region.pressed`. */
  keys?: readonly string[];
  /** A disabled button is dim, and takes no input. */
  disabled?: boolean;
  /** 'center' by default. */
  align?: Align;
  /** Laid over it while the mouse is there. Inverse by default. */
  hover?: Style;
}

/** Draws a button that fills `region`, and returns whether it was clicked or one of its keys pressed. */
export function button(region: Region, label: Text, options: ButtonOptions = {}): boolean {
  const { keys = [], disabled = false, align = 'center', hover = { inverse: true } } = options;
  const face = region.region(0, 0).clear(options);
  face.write(0, (face.height - 1) / 2, label, { align });
  if (disabled) face.tint({ dim: true });
  else if (face.pointer) face.tint(hover);
  return !disabled && (face.clicked() !== undefined || face.pressed(...keys));
}
