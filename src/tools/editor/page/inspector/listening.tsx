import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { actions, PAD_BUTTONS } from '../../../../sim/input/index.ts';
import { attachDevices } from '../../../../view/devices/browser/index.ts';
import { ActionMap, Devices, kindOfControl, type Control } from '../../../../view/devices/index.ts';
import { Button, Dialog } from '../widgets/index.ts';
import { titleOf } from './form/field.ts';
import { openPicker } from './picker.tsx';

const PUSHED = ['leftStick', 'rightStick', 'wheel', 'motion', 'drag', 'leftDrag', 'rightDrag'];
const WAYS = ['Left', 'Right', 'Down', 'Up'];

/** Those that may not be at hand to press, and the key that cancels. */
const LISTED = [
  'Escape',
  ...['Left', 'Right', 'Middle', 'Back', 'Forward'].map((button) => `mouse${button}`),
  ...PAD_BUTTONS,
  ...PUSHED.flatMap((thing) => WAYS.map((way) => thing + way)),
  'touch',
  'leftTouch',
  'rightTouch',
] as Control[];

/** A key goes by its place on a US keyboard. */
export function controlTitle(control: Control): string {
  const isButton = kindOfControl(control) === 'pad' && !/Stick|dpad|Bumper|Trigger/.test(control);
  const words = titleOf(control.replace(/^(Key|Digit)/, '')).replace(/^Dpad/, 'D-pad');
  return isButton ? `Pad ${words.toLowerCase()}` : words.replace(/^Motion/, 'Mouse motion');
}

interface ListeningProps {
  readonly name: string;
  onFound(control: Control): void;
  onCancel(): void;
}

/** Waits for a press, which it hears as a game would. */
export function Listening(props: ListeningProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    const element = canvas.current!;
    const view = element.ownerDocument.defaultView!;
    const devices = new Devices();
    const attached = attachDevices(element, devices);
    new ActionMap(actions({}), devices, () => {}).listen((control) =>
      control === 'Escape' ? latest.current.onCancel() : latest.current.onFound(control),
    );
    let frame = 0;
    (function poll(): void {
      frame = view.requestAnimationFrame(poll);
      attached.beginFrame();
    })();
    element.focus();
    return () => {
      view.cancelAnimationFrame(frame);
      attached.dispose();
    };
  }, []);
  const choose = (anchor: Element): void =>
    openPicker(anchor, {
      label: 'Controls',
      options: LISTED.map((value) => ({ value, title: controlTitle(value), hint: kindOfControl(value) })),
      onPick: (control) => latest.current.onFound(control),
    });
  return (
    <Dialog
      title={`Bind ${props.name}`}
      onCancel={props.onCancel}
      actions={
        <>
          <Button onClick={(event) => choose(event.currentTarget)}>Choose from a list</Button>
          <Button onClick={props.onCancel}>Cancel</Button>
        </>
      }
    >
      <div class="bindings-listening">
        <span>Press a key or a pad's button, or click or turn the wheel here.</span>
        <canvas ref={canvas} role="application" aria-label="Press a control. Escape cancels." />
      </div>
    </Dialog>
  );
}
