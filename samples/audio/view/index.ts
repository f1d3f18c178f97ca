import { Color, Shape, Text, Transform2, Vec2, type Entity } from 'tickwright';
import { column, label, openUi, panel, row, slider, toggle } from 'tickwright/ui';
import { openAudio, view, type Audio, type Frame } from 'tickwright/view';
import { content } from '#content';
import { BELLS, CAVE, FOUNTAIN, Garden, Hailed, Rang, Stepped, Walker } from '../rules/index.ts';

/** Each bell rings a step higher, in semitones. */
const SCALE = [0, 2, 4, 7];
const LAWN = { day: '#2f6b47', night: '#172c3d' } as const;
const MELT_SECONDS = 0.4;

export default view({
  screen: { width: 960, height: 540 },
  pixelsPerUnit: 1.5,
  background: '#0e141c',
  start(frame) {
    const audio = openAudio(frame);
    listen(frame, audio);
    showControls(frame, audio, plantGarden(frame));
    showHail(frame);
  },
});

function listen(frame: Frame, audio: Audio) {
  audio.playMusic(content.music.day);
  frame.subscribe(Stepped, () => audio.play(content.sounds, 'step'));
  frame.subscribe(Hailed, ({ at }) => audio.play(content.sounds, 'hail', { at, range: 400 }));
  frame.subscribe(Rang, ({ at, count }) => {
    if (count === BELLS) audio.play(content.sounds, 'fanfare');
    else audio.play(content.sounds, 'chime', { at, pitch: 2 ** (SCALE[count - 1]! / 12) });
  });
  frame.subscribe(
    (game) => Vec2.distance(game.get(game.one([Walker]), Transform2), CAVE) < CAVE.radius,
    (isInCave) => {
      audio.bus('effects').effects = isInCave ? [{ kind: 'reverb', seconds: 2.5, mix: 0.8 }] : [];
      audio.bus('music').effects = [{ kind: 'lowpass', frequency: isInCave ? 500 : 20_000 }];
    },
  );
}

/** Returns the lawn. */
function plantGarden(frame: Frame): Entity {
  const across = 2 * CAVE.radius;
  const sign = (text: string, x: number, y: number) =>
    frame.spawn(Transform2({ x, y }), Text({ text, size: 11, color: '#dfe9e2' }));
  frame.spawn(
    Transform2({ x: CAVE.x, y: CAVE.y }),
    Shape({
      kind: 'ellipse',
      width: across,
      height: across,
      fill: '#1b1d26',
      outline: '#59606e',
      outlineWidth: 5,
      layer: -1,
    }),
  );
  sign('Cave', CAVE.x, CAVE.y);
  sign('Fountain', FOUNTAIN.x, FOUNTAIN.y - 34);
  return frame.spawn(
    Transform2,
    Shape({ width: 624, height: 254, cornerRadius: 14, fill: LAWN.day, layer: -2 }),
  );
}

function showControls(frame: Frame, audio: Audio, lawn: Entity) {
  const volume = (text: string, bus: string) =>
    // The ear hears a square as an even slide.
    slider(text, 1, (value) => (audio.bus(bus).volume = value ** 2), { grow: 1, basis: 0 });
  const night = toggle('Night', false, (isNight) => {
    audio.playMusic(isNight ? content.music.night : content.music.day, { fade: 2 });
    frame.write(lawn, Shape).fill = Color.parse(isNight ? LAWN.night : LAWN.day);
  });
  const pause = toggle(
    'Pause',
    () => frame.paused,
    (paused) => (frame.paused = paused),
  );
  const hint = () =>
    audio.state === 'blocked'
      ? 'Click or press a key to start the sound.'
      : 'Walk with WASD or the arrows, and ring every bell. Hold H for hail.';
  const status = () => `Bells ${frame.game.get(Garden).rung} of ${BELLS} · Voices ${audio.stats.voices}`;
  openUi(frame).show(
    column(
      { anchor: 'fill', padding: [12, 12], justify: 'between' },
      row({ justify: 'between', padding: [14, 6] }, label(hint), label(status, { color: 'muted' })),
      panel(
        { padding: [2, 6] },
        row({ gap: 12 }, volume('Music', 'music'), volume('Effects', 'effects'), night, pause),
      ),
    ),
  );
}

function showHail(frame: Frame) {
  const born = new Map<Entity, number>();
  frame.subscribe(Hailed, ({ at }) => {
    const look = Shape({ kind: 'ellipse', width: 3, height: 3, fill: '#d8ecff', layer: 4 });
    born.set(frame.spawn(Transform2(at), look), frame.time);
  });
  frame.eachFrame(() => {
    for (const [entity, time] of born) {
      const left = 1 - (frame.time - time) / MELT_SECONDS;
      if (left > 0) frame.write(entity, Shape).fill.a = left;
      else if (born.delete(entity)) frame.despawn(entity);
    }
  });
}
