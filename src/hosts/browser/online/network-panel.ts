import type { OnlineGame } from '../../../runtime/game/index.ts';
import type { Online, OnlineStats } from '../../../view/screens/index.ts';
import type { Display } from '../display.ts';

const REFRESH_MS = 250;
/** Rates are over this many refreshes, and charts over all that are kept. */
const [AVERAGED, KEPT] = [4, 44];
const CHART = { width: 2 * KEPT, height: 14, density: 2 };
const [GOOD, FAIR, POOR, PLAIN] = ['#5fd38d', '#f2c14e', '#ff6b5e', '#7fb8ff'];
// Set through the object model, which a content policy allows where it forbids a style attribute.
const STYLE =
  'position:absolute;z-index:2147483646;display:grid;grid-template-columns:auto 9ch auto;gap:2px 8px;align-items:center;' +
  'margin:6px;padding:7px 9px;translate:calc(-100% - 12px) calc(-100% - 12px);border-radius:8px;pointer-events:none;' +
  'font:11px/1.3 ui-monospace,monospace;text-align:left;white-space:pre;color:#e8ecf2;background:#0d1016d0';

interface Gauge {
  readonly name: string;
  /** `rate` gives how fast a total has lately grown, a second. */
  read(stats: OnlineStats, rate: (total: 'bytesIn' | 'bytesOut' | 'corrections') => number): number;
  readonly unit: string;
  readonly digits: number;
  /** The chart's least height, in the unit. */
  readonly scale: number;
  /** Where it turns yellow, and red. */
  readonly limits?: readonly [number, number];
}

const GAUGES: readonly Gauge[] = [
  { name: 'ping', read: (stats) => stats.roundTripMs, unit: 'ms', digits: 0, scale: 100, limits: [100, 200] },
  { name: 'jitter', read: (stats) => stats.jitterMs, unit: 'ms', digits: 0, scale: 30, limits: [20, 50] },
  { name: 'loss', read: (stats) => stats.loss * 100, unit: '%', digits: 1, scale: 10, limits: [2, 10] },
  { name: 'behind', read: (stats) => stats.behindMs, unit: 'ms', digits: 0, scale: 200, limits: [200, 400] },
  {
    name: 'corrected',
    read: (_, rate) => rate('corrections'),
    unit: '/s',
    digits: 0,
    scale: 10,
    limits: [2, 10],
  },
  { name: 'down', read: (_, rate) => rate('bytesIn') / 1000, unit: 'kB/s', digits: 1, scale: 4 },
  { name: 'up', read: (_, rate) => rate('bytesOut') / 1000, unit: 'kB/s', digits: 1, scale: 4 },
];

const LINKS = { datagram: 'UDP', socket: 'WebSocket', memory: 'memory' };

/** Shows how a game's connection is doing, in the bottom right corner of its canvas. */
export class NetworkPanel {
  readonly #display: Display;
  readonly #element = document.createElement('tickwright-network');
  readonly #light = cell('●');
  readonly #heading = cell('');
  readonly #rows = GAUGES.map((gauge) => new Row(gauge));
  readonly #timer = setInterval(() => this.#refresh(), REFRESH_MS);
  #readings: { readonly at: number; readonly stats: OnlineStats }[] = [];
  #followed: Online | undefined;

  constructor(display: Display) {
    this.#display = display;
    const title = cell('', 'grid-column:1/-1;margin-bottom:3px');
    title.append(this.#light, this.#heading);
    this.#element.style.cssText = STYLE;
    this.#element.append(title, ...this.#rows.flatMap(({ cells }) => cells));
    display.surface.canvas.after(this.#element);
    this.#refresh();
  }

  dispose(): void {
    clearInterval(this.#timer);
    this.#element.remove();
  }

  #refresh(): void {
    const { game, surface } = this.#display;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = surface.canvas;
    Object.assign(this.#element.style, {
      left: `${offsetLeft + offsetWidth}px`,
      top: `${offsetTop + offsetHeight}px`,
    });
    const online = (game as OnlineGame).online as Online | undefined;
    if (online !== this.#followed) this.#readings = [];
    this.#followed = online;
    const stats = online?.status === 'playing' ? online.stats : undefined;
    this.#light.style.color = stats ? GOOD : online?.problem ? POOR : FAIR;
    this.#heading.textContent = ` ${online ? describe(online) : 'offline'}`;
    if (!stats) return;

    const at = performance.now();
    this.#readings = [...this.#readings.slice(-AVERAGED), { at, stats: { ...stats } }];
    const [first] = this.#readings;
    const seconds = (at - first!.at) / 1000 || 1;
    for (const row of this.#rows)
      row.add(row.gauge.read(stats, (total) => Math.max(0, stats[total] - first!.stats[total]) / seconds));
  }
}

class Row {
  readonly gauge: Gauge;
  readonly cells: readonly HTMLElement[];
  readonly #figure = cell('–', 'text-align:right');
  readonly #chart = document.createElement('canvas');
  #values: number[] = [];

  constructor(gauge: Gauge) {
    const { width, height, density } = CHART;
    this.gauge = gauge;
    Object.assign(this.#chart, { width: width * density, height: height * density });
    this.#chart.style.cssText = `width:${width}px;height:${height}px;border-radius:2px;background:#ffffff12`;
    this.cells = [cell(gauge.name, 'color:#97a1b3'), this.#figure, this.#chart];
  }

  add(value: number): void {
    const { unit, digits, scale } = this.gauge;
    const { width, height } = this.#chart;
    const values = (this.#values = [...this.#values.slice(1 - KEPT), value]);
    this.#figure.textContent = `${value.toFixed(digits)} ${unit}`;
    const pen = this.#chart.getContext('2d')!;
    const [top, step] = [Math.max(scale, ...values), width / KEPT];
    pen.clearRect(0, 0, width, height);
    values.forEach((one, i) => {
      pen.fillStyle = this.#colorOf(one);
      pen.fillRect(width - (values.length - i) * step, height, step, -Math.max(1, (one / top) * height));
    });
  }

  #colorOf(value: number): string {
    const { limits } = this.gauge;
    return limits ? (value < limits[0] ? GOOD : value < limits[1] ? FAIR : POOR) : PLAIN;
  }
}

function describe({ status, room, player, stats }: Online): string {
  if (status !== 'playing') return status;
  return [room, player === null ? 'watching' : `player ${player}`, LINKS[stats!.link]].join(' · ');
}

function cell(textContent: string, style = ''): HTMLElement {
  const element = Object.assign(document.createElement('span'), { textContent });
  element.style.cssText = style;
  return element;
}
