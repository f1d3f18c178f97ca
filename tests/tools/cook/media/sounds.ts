export function words(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}

export function chunk(name, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), words(body.length), body, Buffer.alloc(body.length % 2)]);
}

export function wav(
  data,
  { codec = 1, bits = 16, channels = 1, rate = 8000, block, extra = [], chunks = [] } = {},
) {
  block ??= channels * Math.ceil(bits / 8);
  const format = words(codec | (channels << 16), rate, rate * block, block | (bits << 16));
  const parts = [chunk('fmt ', format, Buffer.from(extra)), chunk('data', Buffer.from(data)), ...chunks];
  return chunk('RIFF', Buffer.from('WAVE'), ...parts);
}

export const sampler = (start, last) =>
  chunk('smpl', words(0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, start, last, 0, 0));

/** Silent mono blocks of 1,152 frames at 44.1 kHz. */
export function mp3(blocks) {
  const block = Buffer.concat([Buffer.from([0xff, 0xfb, 0x90, 0xc0])], 417);
  return Buffer.concat(Array.from({ length: blocks }, () => block));
}

function crc(bytes, width, polynomial) {
  let sum = 0;
  for (const byte of bytes) {
    sum ^= byte << (width - 8);
    for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum >> (width - 1) ? polynomial : 0)) % 2 ** width;
  }
  return sum;
}

/** Constant mono blocks of 256 frames at 8 kHz. */
export function flac(blocks, comments = [], stated = blocks * 256) {
  const info = Buffer.alloc(34);
  info.writeUInt32BE(0x01000100);
  info.writeBigUInt64BE((8000n << 44n) | (15n << 36n) | BigInt(stated), 10);
  const notes = Buffer.concat([
    words(0, comments.length),
    ...comments.flatMap((text) => [words(text.length), Buffer.from(text)]),
  ]);
  const frames = Array.from({ length: blocks }, (_, index) => {
    const frame = [0xff, 0xf8, 0x84, 0x08, index];
    frame.push(crc(frame, 8, 0x107), 0, 0x10, 0);
    const sum = crc(frame, 16, 0x18005);
    return Buffer.from([...frame, sum >> 8, sum & 255]);
  });
  return Buffer.concat([
    Buffer.from('fLaC\0\0\0\x22'),
    info,
    Buffer.from([0x84, 0, 0, notes.length]),
    notes,
    ...frames,
  ]);
}
