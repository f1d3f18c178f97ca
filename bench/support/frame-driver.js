// Runs in the page before anything else. It takes over requestAnimationFrame, so that each engine runs its
// own ordinary loop, one frame at a time, with the software GPU's queue emptied outside the timing.
(() => {
  const realFrame = requestAnimationFrame.bind(window);
  const waiting = new Map();
  let lastId = 0;
  let time = performance.now();
  let gl;
  let device;

  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
    const context = getContext.call(this, kind, ...options);
    if (kind.startsWith('webgl')) gl = context;
    return context;
  };
  const { configure } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.configure = function (options) {
    device = options.device;
    return configure.call(this, options);
  };

  window.driver = {
    backend: () => (device ? 'webgpu' : 'webgl2'),
    /** Each is a sixtieth of a second after the last, so a fixed-step game runs one tick. */
    frame: () =>
      new Promise((resolve) =>
        realFrame(() => {
          const callbacks = [...waiting.values()];
          waiting.clear();
          time += 1000 / 60;
          resolve();
          for (const callback of callbacks) callback(time);
        }),
      ),
    async drain() {
      if (device) return device.queue.onSubmittedWorkDone();
      return gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    },
  };
})();
