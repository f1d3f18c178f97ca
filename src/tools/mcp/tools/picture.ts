import { z } from 'zod';
import { fail } from '../../../core/errors/index.ts';
import { Recorder } from '../../../sim/replay/index.ts';
import { isOutdated, startRun } from '../run.ts';
import { tool, type Tool } from '../tool.ts';

const SIDE = z.int().min(16).max(1920);
const POINT = z.strictObject({
  x: z.number().default(0),
  y: z.number().default(0),
  z: z.number().default(0),
});

export const PICTURE: Tool = tool({
  name: 'picture',
  description:
    'Draws the run at its present tick, as a player would see it. With "scene", with no run, or after an edit, it draws the start of the game instead, with what is unsaved, and leaves the run alone. It takes some seconds.',
  input: {
    scene: z.string().optional().describe('Draws the start of this scene.'),
    width: SIDE.default(640),
    height: SIDE.default(360),
    camera: z
      .strictObject({ position: POINT, lookAt: POINT })
      .optional()
      .describe("In a 3D game: a viewpoint in place of the game's cameras."),
  },
  async run({ scene, width, height, camera }, session) {
    if (camera && (['x', 'y', 'z'] as const).every((axis) => camera.position[axis] === camera.lookAt[axis]))
      fail('camera-invalid', 'The camera is at the point that it looks at.', 'Move "position" or "lookAt".');
    const { run } = session;
    const isOfRun = run && scene === undefined && !(await isOutdated(session, run));
    const start = { ...run?.start, ...(scene !== undefined && { scene: await session.sceneFile(scene) }) };
    const { timeline } = isOfRun ? run : await startRun(session, start);
    const { id, manifest, data } = timeline.project;
    const { png, warnings } = await session.host.photograph(await session.cooked(), {
      replay: new Recorder(timeline.copyAt(timeline.position), { project: id, fingerprint: '' }).replay(),
      content: { manifest, data },
      size: { width, height },
      viewpoint: camera,
    });
    return { tick: timeline.position, png, warnings: warnings.length > 0 ? warnings.slice(0, 5) : undefined };
  },
});
