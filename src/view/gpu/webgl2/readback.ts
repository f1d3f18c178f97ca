import { isFloatColor, isInteger, type Region } from '../shared/formats.ts';
import type { Gl } from './constants.ts';
import type { GlTexture } from './objects.ts';

export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Waits, without blocking, for the commands given so far. False if the context was lost first. */
export async function drain(gl: Gl): Promise<boolean> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return false;
  gl.flush();
  while (gl.isSync(fence) && gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED) await pause();
  if (!gl.isSync(fence)) return false;
  gl.deleteSync(fence);
  return true;
}

/** Reads from the bound framebuffer through a pixel buffer, so that the page does not stall. */
export async function readFramebuffer(
  gl: Gl,
  { format }: GlTexture,
  region: Region,
): Promise<ArrayBuffer | undefined> {
  const { x, y, width, height } = region;
  const type = isInteger(format) ? gl.UNSIGNED_INT : isFloatColor(format) ? gl.FLOAT : gl.UNSIGNED_BYTE;
  const values = new (type === gl.UNSIGNED_BYTE ? Uint8Array : Uint32Array)(width * height * 4);
  const staging = gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, staging);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, values.byteLength, gl.STREAM_READ);
  gl.readPixels(x, y, width, height, isInteger(format) ? gl.RGBA_INTEGER : gl.RGBA, type, 0);
  if (!(await drain(gl))) return undefined;
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, staging);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, values);
  gl.deleteBuffer(staging);
  // Only four channels are sure to be readable.
  return (format.startsWith('rgba') ? values : values.filter((_, index) => index % 4 === 0)).buffer;
}
