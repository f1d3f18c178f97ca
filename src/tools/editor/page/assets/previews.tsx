import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AssetEntry, ImageEntry } from '../../../../core/assets/index.ts';
import { messageOf } from '../../../../core/errors/index.ts';
import type { View } from '../../../../view/screens/index.ts';
import type { EditedProject } from '../api.ts';
import { Button, classes } from '../widgets/index.ts';
import { assetsFor, mountExhibit } from './exhibit.ts';
import type { Library } from './library.ts';
import { pictureKeyOf } from './thumbnails.ts';
import { isFlatPrefab, viewOf } from './views.ts';

/** Someone who arrows through assets shouldn't start the engine for each. */
const PAUSE_MS = 120;
const MOST_OUTLINED = 1024;
/** An image no larger than this is likely to be pixel art. */
const SHARP_UP_TO = 256;

/** The larger picture of an asset, or its sound. */
export function AssetPreview(props: {
  library: Library;
  project: EditedProject;
  name: string;
}): VNode | null {
  const { project, name } = props;
  const assets = assetsFor(project.manifest, [name]);
  const entry = assets[name]!;
  if (entry.kind === 'image') return <ImagePreview entry={entry} address={project.files[entry.file]!} />;
  if (entry.kind === 'sound') return <SoundPreview key={entry.file} address={project.files[entry.file]!} />;
  const view = viewOf(name, assets);
  if (view) return <LivePreview project={project} assets={assets} view={view} />;
  return isFlatPrefab(name, assets) ? <StillPreview {...props} /> : null;
}

interface LivePreviewProps {
  readonly project: EditedProject;
  readonly assets: Readonly<Record<string, AssetEntry>>;
  /** It is mounted again only when the assets change. */
  readonly view: View;
}

/** Drawn by the engine. A drag turns it, and the wheel zooms. */
export function LivePreview({ project, assets, view }: LivePreviewProps): VNode {
  const stage = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const onError = (error: unknown): void => setFailure(messageOf(error));
    const element = stage.current!;
    let mounting: ReturnType<typeof mountExhibit> | undefined;
    setFailure(undefined);
    const timer = setTimeout(
      () => (mounting = mountExhibit(element, project, assets, view, { onError })).catch(onError),
      PAUSE_MS,
    );
    return () => {
      clearTimeout(timer);
      mounting?.then(
        (game) => game.dispose(),
        () => {},
      );
    };
  }, [pictureKeyOf(assets)]);
  return (
    <div class="asset-preview" role="img" aria-label="Preview">
      <div ref={stage} class="asset-stage" />
      {failure && <p role="alert">{failure}</p>}
    </div>
  );
}

function StillPreview({ library, project, name }: Parameters<typeof AssetPreview>[0]): VNode {
  const [address, setAddress] = useState<string>();
  useEffect(() => library.thumbnails.request(project, name, setAddress), [project, name]);
  return <div class="asset-preview chequered">{address && <img src={address} alt="Preview" />}</div>;
}

/** With its frames outlined, so that a grid's settings can be seen to fit. */
function ImagePreview({
  entry: { width, height, frames },
  address,
}: {
  entry: ImageEntry;
  address: string;
}): VNode {
  const outlined = frames.length > 1 && frames.length <= MOST_OUTLINED ? frames : [];
  return (
    <div class={classes('asset-preview chequered', Math.max(width, height) <= SHARP_UP_TO && 'sharp')}>
      <svg role="img" aria-label="Preview" viewBox={`0 0 ${width} ${height}`}>
        <image href={address} width={width} height={height} />
        <path
          d={outlined.map((one) => `M${one.x} ${one.y}h${one.width}v${one.height}h${-one.width}z`).join('')}
        />
      </svg>
    </div>
  );
}

function SoundPreview({ address }: { address: string }): VNode {
  const audio = useRef<HTMLAudioElement>(null);
  const [isPlaying, setPlaying] = useState(false);
  const [played, setPlayed] = useState(0);
  function toggle(): void {
    const sound = audio.current!;
    sound.currentTime = 0;
    if (isPlaying) sound.pause();
    else sound.play().catch(() => setPlaying(false));
  }
  return (
    <div class="asset-sound row">
      <Button icon={isPlaying ? 'stop' : 'play'} onClick={toggle}>
        {isPlaying ? 'Stop' : 'Play sound'}
      </Button>
      <progress class="grow" aria-label="Played" value={isPlaying ? played : 0} />
      <audio
        ref={audio}
        src={address}
        preload="none"
        onPlay={() => setPlaying(true)}
        onPause={() => setPlaying(false)}
        onTimeUpdate={({ currentTarget }) =>
          setPlayed(currentTarget.currentTime / currentTarget.duration || 0)
        }
      />
    </div>
  );
}
