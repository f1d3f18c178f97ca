import { DEVELOPMENT } from '#mode';
import { fail } from '../../../core/errors/index.ts';
import { actionNamed, type Action } from '../../../sim/input/index.ts';
import { DEFAULT_DEADZONE, DirectionSnap, rescale } from '../../devices/index.ts';
import type { Frame } from '../../features/index.ts';
import { openSystem } from '../../system/index.ts';
import { box, label, openUi, type Layer, type UiNode, type Props } from '../../ui/index.ts';
import type { OpenScreen } from '../stack/screen.ts';
import { Holds, type HeldValue } from './holds.ts';

/** In CSS pixels. `x` and `y` lead inwards from the anchor, which is inside the safe area. */
export interface TouchPlace {
  readonly anchor?: 'topLeft' | 'topRight' | 'bottomLeft' | 'bottomRight';
  readonly x?: number;
  readonly y?: number;
  readonly size?: number;
  /** Laid over its own look and place. */
  readonly props?: Props;
}

/** A stick on a touch screen, which sets an `axis2` action. */
export interface TouchStick extends TouchPlace {
  /** An `axis2`, or an `axis`, which takes the stick's x. Its deadzone and directions apply. */
  readonly action: string;
}

/** A button on a touch screen, which holds an action or calls `onPress`. */
export interface TouchButton extends TouchPlace {
  /** Without one it only calls `onPress`, as a pause button does. */
  readonly action?: string;
  /** What it gives an `axis` or an `axis2` while it is held. */
  readonly value?: Exclude<HeldValue, true>;
  /** For screen readers, and shown unless there is a `face`. */
  readonly label: string | (() => string);
  readonly face?: UiNode;
  readonly onPress?: () => void;
}

/** The sticks and buttons that `touchControls` shows, for whom and when. */
export interface TouchOptions {
  readonly sticks?: readonly TouchStick[];
  readonly buttons?: readonly TouchButton[];
  readonly player?: number;
  /** By default they show while touch is the input last used, or before any input on a phone or tablet. */
  readonly shown?: () => boolean;
}

/** They lie over the game's own picture, so they take no colour from the theme. */
const LOOK = { border: 2, borderColor: '#ffffff80', align: 'center', justify: 'center' } as const;
const [RESTING, PRESSED, KNOB] = ['#10121a70', '#ffffff60', '#ffffffb0'] as const;
const KNOB_SHARE = 0.42;
const MARGIN = 24;

/** Shows sticks and buttons that feed the action map, until the layer is closed or the screen ends. */
export function touchControls(owner: Pick<Frame, 'host'> | OpenScreen, options: TouchOptions): Layer {
  const screen = 'stack' in owner ? owner : undefined;
  const frame = screen?.frame ?? (owner as Frame);
  const [ui, system] = [openUi(frame), openSystem(frame)];
  const usesTouch = (): boolean => (ui.lastDevice ? ui.lastDevice === 'touch' : system.touchFirst);
  const { sticks = [], buttons = [], player = 0, shown = usesTouch } = options;
  const holds = new Holds(frame.controls, player);
  const { spec } = frame.host.project.rules.actions;
  const parts = [
    ...sticks.map((stick) => stickOf(stick, actionNamed(spec, stick.action), holds)),
    ...buttons.map((one) => buttonOf(one, one.action ? actionNamed(spec, one.action) : undefined, holds)),
  ];
  const releaseAll = (): void => parts.forEach(({ release }) => release(false));
  const isShown = (): boolean => shown() && screen?.active !== false;
  const stop = frame.eachFrame(() => (isShown() && !layer.hidden && !layer.inert) || releaseAll());
  const layer = (screen ?? ui).show(
    // Thumbs don't change places with the language.
    box(
      { anchor: 'fill', direction: 'ltr', hidden: () => !isShown() },
      parts.map(({ node }) => node),
    ),
    {
      space: 'canvas',
      onClose() {
        stop();
        releaseAll();
      },
    },
  );
  screen?.onEnd(releaseAll);
  return layer;
}

interface Part {
  readonly node: UiNode;
  readonly release: (lifted: boolean) => void;
}

function placed({
  anchor,
  x = MARGIN,
  y = MARGIN,
  size,
}: TouchPlace & Required<Pick<TouchPlace, 'anchor' | 'size'>>): Props {
  const across = anchor.endsWith('Left') ? { left: x } : { right: x };
  const along = anchor.startsWith('top') ? { top: y } : { bottom: y };
  return { ...LOOK, anchor, ...across, ...along, width: size, height: size, radius: size / 2 };
}

function stickOf(stick: TouchStick, action: Action, holds: Holds): Part {
  if (action.kind !== 'axis2' && action.kind !== 'axis')
    return fail(
      'touch-control-invalid',
      `A stick can't feed "${stick.action}".`,
      'Give an axis2 or an axis.',
    );
  const { anchor = 'bottomLeft', size = 132 } = stick;
  const { deadzone = DEFAULT_DEADZONE } = action;
  const knobSize = size * KNOB_SHARE;
  const reach = (size - knobSize) / 2;
  const knob = { x: 0, y: 0 };
  let snap = new DirectionSnap();
  const release = (): void => {
    knob.x = knob.y = 0;
    holds.letGo(knob, false);
  };
  const push = (x: number, y: number): void => {
    const length = Math.hypot(x, y) || 1;
    const travel = Math.min(1, Math.hypot(x, y) / reach);
    knob.x = (x / length) * travel * reach;
    knob.y = (y / length) * travel * reach;
    const strength = rescale(travel, deadzone);
    const value = { x: (x / length) * strength, y: (-y / length) * strength };
    if (action.kind === 'axis2' && action.directions) snap.apply(value, action.directions);
    holds.hold(knob, stick.action, action.kind === 'axis' ? value.x : value);
  };
  const node = box(
    {
      ...placed({ ...stick, anchor, size }),
      fill: RESTING,
      ...stick.props,
      onPointer({ phase, x, y }, { width, height }) {
        if (phase === 'down') snap = new DirectionSnap();
        if (phase === 'down' || phase === 'move') push(x - width / 2, y - height / 2);
        else release();
      },
    },
    box({
      width: knobSize,
      height: knobSize,
      radius: knobSize / 2,
      fill: KNOB,
      offsetX: () => knob.x,
      offsetY: () => knob.y,
    }),
  );
  return { node, release };
}

function buttonOf(own: TouchButton, action: Action | undefined, holds: Holds): Part {
  const { anchor = 'bottomRight', size = 72, value = true } = own;
  const kind = value === true ? 'button' : typeof value === 'number' ? 'axis' : 'axis2';
  if (DEVELOPMENT && action && action.kind !== kind) {
    const remedy = 'Give an axis a number as its value, an axis2 { x, y }, and a button none.';
    fail('touch-control-invalid', `The button's value doesn't suit "${own.action}".`, remedy);
  }
  const state = { down: false };
  const press = (): void => {
    state.down = true;
    if (own.action) holds.hold(state, own.action, value);
    own.onPress?.();
  };
  const release = (lifted: boolean): void => {
    state.down = false;
    holds.letGo(state, lifted);
  };
  const node = box(
    {
      ...placed({ ...own, anchor, size }),
      role: 'button',
      label: own.label,
      fill: () => (state.down ? PRESSED : RESTING),
      ...own.props,
      // For a screen reader, which has no finger.
      onActivate() {
        press();
        release(true);
      },
      onPointer({ phase }) {
        if (phase === 'down') press();
        else if (phase !== 'move') release(phase === 'up');
      },
    },
    own.face ?? label(own.label, { color: '#fff', bold: true, textAlign: 'center' }),
  );
  return { node, release };
}
