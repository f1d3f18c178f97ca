// A workload is a list of frames at 30 Hz. Each holds seven numbers for each entity: a position and a quaternion.

// Not an import, since our side is bundled as a browser's game is.
const { readFileSync } = process.getBuiltinModule('node:fs');

export const RATE = 30;
export const CLIENTS = 32;
export const POSE = 7;
/** The peer's positions are 16 bits across this many metres either way. */
export const EXTENT = 256;
const FLOCK = 1000;

/** Circles at 2 to 6 m/s, bobs, and spins at 0.5 to 2 rad/s about a tilted axis of its own. */
function circling(entity, frame) {
  const chance = (prime) => ((entity + 1) * Math.sqrt(prime)) % 1;
  const seconds = frame / RATE;
  const round = chance(2) * 6.28 + (seconds * (2 + 4 * chance(3))) / 20;
  const halfSpin = (chance(5) * 6.28 + seconds * (0.5 + 1.5 * chance(7))) / 2;
  const rise = 2 * chance(11) - 1;
  const bearing = chance(13) * 6.28;
  const level = Math.sqrt(1 - rise * rise);
  const axis = [level * Math.cos(bearing), rise, level * Math.sin(bearing)];
  return [
    400 * chance(17) - 200 + 20 * Math.cos(round),
    5 + 2 * Math.sin(4 * round),
    400 * chance(19) - 200 + 20 * Math.sin(round),
    ...axis.map((part) => part * Math.sin(halfSpin)),
    Math.cos(halfSpin),
  ];
}

/** `flock:N` moves every Nth of 1,000 entities. Any other name is a file of frames. The first `warmUp` aren't counted. */
export function workloadOf(name, measure) {
  if (!name.startsWith('flock:')) {
    const frames = JSON.parse(readFileSync(name, 'utf8')).map((frame) => Float64Array.from(frame));
    return { frames, count: frames[0].length / POSE, stride: 1, warmUp: 10 };
  }
  const stride = Number(name.slice('flock:'.length));
  // Timings need longer, for the compiler to finish.
  const [warmUp, counted] = measure === 'encode' ? [300, 300] : [40, 120];
  const frames = Array.from({ length: 1 + warmUp + counted }, (_, frame) => {
    const poses = new Float64Array(FLOCK * POSE);
    for (let i = 0; i < FLOCK; i++) poses.set(circling(i, i % stride === 0 ? frame : 0), i * POSE);
    return poses;
  });
  return { frames, count: FLOCK, stride, warmUp };
}

/** Each client sees `size` entities in a row, starting 30 on from the last client's. */
export function isInView(client, entity, size) {
  return (entity - client * 30 + FLOCK) % FLOCK < size;
}

/** The worst errors of what a client holds, which `poseOf` gives for each entity, in metres and radians. */
export function errorsOf(frame, poseOf) {
  const errors = { position: 0, rotation: 0 };
  for (let at = 0; at < frame.length; at += POSE) {
    const pose = poseOf(at / POSE);
    const [turn, truth] = [pose.slice(3), frame.slice(at + 3, at + POSE)];
    const cosine =
      turn.reduce((sum, part, i) => sum + part * truth[i], 0) / Math.hypot(...turn) / Math.hypot(...truth);
    for (let i = 0; i < 3; i++)
      errors.position = Math.max(errors.position, Math.abs(pose[i] - frame[at + i]));
    errors.rotation = Math.max(errors.rotation, 2 * Math.acos(Math.min(1, Math.abs(cosine))));
  }
  return errors;
}

/** Runs `step` for each frame but the first, and gives the processor time that a counted one took on average, in ms. */
export function timeFrames({ frames, warmUp }, step) {
  let start;
  for (let frame = 1; frame < frames.length; frame++) {
    if (frame === warmUp + 1) start = process.cpuUsage();
    step(frames[frame], frame);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / (frames.length - 1 - warmUp);
}
