let count = 0;

/** Sends a packet until the server returns it, and says whether it came back whole. */
export function echo(link, length = 1200) {
  const mark = ++count % 256;
  const packet = Uint8Array.from({ length }, (_, index) => mark + index);
  return new Promise((resolve) => {
    const timer = setInterval(() => link.send(packet), 20);
    link.onMessage = (bytes) => {
      if (bytes[0] !== mark) return;
      clearInterval(timer);
      resolve(bytes.join() === packet.join());
    };
  });
}
