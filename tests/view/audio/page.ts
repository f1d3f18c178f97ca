import { mount } from '../../../src/hosts/browser/index.ts';
import { assetHandle, rules } from '../../../src/index.ts';
import { audioFeature, openAudio, view } from '../../../src/view.ts';
import { Clip } from '../../../src/view/audio/clips.ts';
import { browserBackend } from '../../../src/view/audio/web/index.ts';

const ogg = (file, channels, sampleRate, seconds, rest) => ({
  kind: 'sound',
  file: `/samples/audio/content/${file}.ogg`,
  format: 'vorbis',
  channels,
  sampleRate,
  frames: sampleRate * seconds,
  ...rest,
});
const assets = {
  bee: ogg('sfx/bee', 1, 44_100, 2),
  night: ogg('music/night', 2, 22_050, 67, { stream: true }),
};
let audio;
let game;
let meter;

/** Stands a meter in for the speakers. The context starts suspended, as it does where autoplay is blocked. */
export async function start() {
  globalThis.AudioContext = class extends AudioContext {
    #touched = false;
    constructor() {
      super();
      meter = this.createAnalyser();
      meter.connect(super.destination);
      void this.suspend();
      addEventListener('pointerdown', () => (this.#touched = true), { capture: true });
    }
    get destination() {
      return meter;
    }
    async resume() {
      if (this.#touched) await super.resume();
    }
  };
  const shown = view({ features: [audioFeature], start: (frame) => void (audio = openAudio(frame)) });
  const files = Object.fromEntries(Object.values(assets).map(({ file }) => [file, file]));
  const project = {
    id: 'a',
    tickRate: 60,
    rules: rules({}),
    manifest: { assets },
    files,
    view: async () => shown,
  };
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = 'width:32px;height:32px';
  game = await mount(element, project, { backend: 'webgl2' });
}

export function playMusic(name, offset) {
  audio.playMusic(assetHandle('sound', name), { offset, fade: 0.1 });
}

export function status() {
  const samples = new Float32Array(meter.fftSize);
  meter.getFloatTimeDomainData(samples);
  const isLoud = samples.some((sample) => Math.abs(sample) > 0.02);
  const { state, stats, music } = audio;
  return { state, ...stats, isLoud, position: music?.position, context: meter.context.state };
}

export const dispose = () => game.dispose();

/** The frames that the loop of this browser's decoding would have. */
export async function loopFrames() {
  const clip = new Clip('bee', assets.bee);
  const bytes = new Uint8Array(await (await fetch(assets.bee.file)).arrayBuffer());
  clip.accept(await browserBackend().decode(bytes, assets.bee));
  return Math.round(clip.seconds * 44_100);
}
