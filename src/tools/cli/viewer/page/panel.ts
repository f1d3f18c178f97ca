import { DEBUG_VIEWS } from '../../../../view/meshes/index.ts';
import { TONE_MAPS } from '../../../../view/post/index.ts';
import type { Choices, Exhibit } from '../exhibit.ts';
import type { Showing } from '../../../exhibit/index.ts';

type Item = readonly [label: string, value: string | undefined];

/** Controls for what an exhibit offers. Names come from the file, and are only ever set as text. */
export class Panel {
  readonly element: HTMLDetailsElement = create('details', { open: true });
  readonly #showing: Showing;
  readonly #followers: (() => void)[] = [];

  constructor(exhibit: Exhibit, showing: Showing, stats: { showsStats: boolean }) {
    const { title, subject, variants, cameras, levels } = exhibit;
    const { choices } = (this.#showing = showing);
    this.element.append(create('summary', { textContent: title }));
    if (exhibit.clips.length > 0) this.#addClips(exhibit);
    if (variants.length > 0)
      this.#select('Variant', 'variant', [['default', undefined], ...variants.map(named)]);
    if (cameras.length > 0)
      this.#select('Camera', 'camera', [
        ['orbit', undefined],
        ...cameras.map(({ name, id }): Item => [name, id]),
      ]);
    if (levels.length > 1)
      this.#select('Level', 'level', [['all', undefined], ...levels.map(named)]).addEventListener(
        'input',
        () => (showing.sheet = undefined),
      );
    if (subject.kind === 'map') {
      const parallax = this.#input('Parallax', { type: 'checkbox', checked: choices.parallax ?? false });
      parallax.addEventListener('input', () => (choices.parallax = parallax.checked));
    } else if (subject.kind !== 'image') {
      this.#select('Tone map', 'toneMap', TONE_MAPS.map(named));
      const stops = this.#input('Exposure', { type: 'range', min: '-6', max: '6', step: '0.1' });
      stops.valueAsNumber = Math.max(Math.log2(choices.exposure ?? 1), -6);
      stops.addEventListener('input', () => (choices.exposure = 2 ** stops.valueAsNumber));
      const sky = this.#input('Sky', { type: 'checkbox', checked: showing.sky });
      sky.addEventListener('input', () => (showing.sky = sky.checked));
      this.#select('Debug', 'debug', DEBUG_VIEWS.map(named));
    }
    const shown = this.#input('Statistics', { type: 'checkbox', checked: stats.showsStats });
    shown.addEventListener('input', () => (stats.showsStats = shown.checked));
    const reframe = this.element.appendChild(create('button', { textContent: 'Frame it' }));
    reframe.addEventListener('click', () => (showing.orbit = showing.sheet = undefined));
  }

  /** Shows what has changed by itself. */
  follow(): void {
    for (const follow of this.#followers) follow();
  }

  #addClips({ clips }: Exhibit): void {
    const showing = this.#showing;
    const { choices } = showing;
    const list = this.#select('Clip', 'clip', [['none', undefined], ...clips.map(({ name }) => named(name))]);
    const playing = this.#input('Playing', { type: 'checkbox' });
    const time = this.#input('Time', { type: 'range', min: '0', step: 'any' });
    list.addEventListener('input', () => {
      showing.played = 0;
      choices.time &&= 0;
    });
    playing.addEventListener(
      'input',
      () => (choices.time = playing.checked ? undefined : (showing.played ?? 0)),
    );
    time.addEventListener('input', () => (choices.time = time.valueAsNumber));
    this.#followers.push(() => {
      const clip = clips.find(({ name }) => name === choices.clip);
      playing.disabled = time.disabled = !clip;
      playing.checked = choices.time === undefined;
      time.max = String(clip?.duration ?? 1);
      time.valueAsNumber = choices.time ?? showing.played ?? 0;
    });
  }

  #select(label: string, choice: keyof Choices, items: readonly Item[]): HTMLSelectElement {
    const { choices } = this.#showing;
    const select = this.#row(label, create('select', {}));
    for (const [text, value] of items)
      select.append(create('option', { text, selected: value === choices[choice] }));
    select.addEventListener('input', () =>
      Object.assign(choices, { [choice]: items[select.selectedIndex]![1] }),
    );
    return select;
  }

  #input(label: string, fields: Partial<HTMLInputElement>): HTMLInputElement {
    return this.#row(label, create('input', fields));
  }

  #row<Control extends HTMLElement>(label: string, control: Control): Control {
    control.ariaLabel = label;
    this.element.appendChild(create('label', { textContent: label })).append(control);
    return control;
  }
}

function named(name: string): Item {
  return [name, name];
}

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), fields);
}
