import { label, openUi } from 'tickwright/ui';
import { followCamera3, view3 } from 'tickwright/view';
import { Clock, Ring, Roller } from '../rules/index.ts';

// The sun is in the scene.
export default view3({
  start(frame) {
    const { game } = frame;
    // The player can't turn it, so that up on the controls is always away from it.
    followCamera3(frame, () => game.first([Roller]), { distance: 9, yaw: 0, pitch: 0.5, enabled: false });

    function status() {
      const rings = game.count([Ring]);
      const time = `${game.get(Clock).seconds.toFixed(1)} s`;
      return rings > 0 ? `Rings left: ${rings} · ${time}` : `Done in ${time}. Press Space to go again.`;
    }
    const outline = { width: 0.08, color: '#1c2430' } as const;
    openUi(frame).show(label(status, { anchor: 'top', margin: 16, size: 24, bold: true, outline }));
  },
});
