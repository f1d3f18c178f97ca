/** Calls a module's export. Typed arrays in the result go as base64, which crosses to Node far faster. */
async function callExport(url, name, parameters) {
  const module = await import(/* @vite-ignore */ url);
  if (typeof module[name] !== 'function') throw new Error(`${url} exports no function "${name}".`);
  return JSON.stringify({ result: await module[name](...parameters) }, (_key, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    let text = '';
    for (let at = 0; at < bytes.length; at += 8192)
      text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return { typedArray: value.constructor.name, base64: btoa(text) };
  });
}

globalThis.callExport = callExport;
