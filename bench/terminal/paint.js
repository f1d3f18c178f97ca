// Plays a film through one painter, and prints its bytes and CPU time a frame, and keeps all that it wrote.
import { readFileSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';

/** Each stage repeats the film until it has taken this much, so that quick sides are warm and well measured. */
const STAGE_MICROSECONDS = 400_000;

const [painter, file] = process.argv.slice(2);
const film = JSON.parse(readFileSync(file, 'utf8'));
const { open } = await import(`./painters/${painter}.js`);

let written = [];
const sink = new Writable({
  write(chunk, _, done) {
    written.push(chunk);
    done();
  },
});
const paint = open(film, Object.assign(sink, { isTTY: true, columns: film.width, rows: film.height }));

const cpu = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system);

async function microsecondsAFrame(frames) {
  const start = cpu();
  let painted = 0;
  for (; cpu() - start < STAGE_MICROSECONDS; painted += frames.length) {
    written = [];
    for (const frame of frames) {
      const waiting = paint(frame);
      if (waiting) await waiting;
    }
  }
  return (cpu() - start) / painted;
}

const [first, ...rest] = film.frames;
await paint(first);
const opening = Buffer.concat(written).length;
for (const frame of rest) await paint(frame);
const all = Buffer.concat(written);

await microsecondsAFrame(rest.slice(0, 2));
const microseconds = await microsecondsAFrame(rest);
writeFileSync(1, JSON.stringify({ bytes: (all.length - opening) / rest.length, microseconds }));
writeFileSync(`${file}.${painter}`, all);
// Ink keeps the process alive.
process.exit();
