// Runs in the page before the game does. Frames then pass only when a test asks, and the pad is the test's.
(() => {
  const waiting = new Map();
  let lastId = 0;
  let time = performance.now();
  performance.now = () => time;
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  let pads = [];
  navigator.getGamepads = () => pads;

  window.handClock = {
    /** Each frame comes that many sixtieths of a second after the last. */
    async run(frames, sixtieths) {
      for (let frame = 0; frame < frames; frame++) {
        const callbacks = [...waiting.values()];
        waiting.clear();
        time += (sixtieths * 1000) / 60;
        for (const callback of callbacks) callback(time);
        await new Promise((resolve) => setTimeout(resolve));
      }
    },
    /** Plugs a pad in, with only the button of that index down. */
    holdPad(index) {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === index, value: +(i === index) }));
      pads = [
        { id: 'Test pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons },
      ];
    },
  };
})();
