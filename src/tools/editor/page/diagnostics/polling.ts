import { useEffect, useState } from 'preact/hooks';

const EVERY_MS = 500;

/** Measures twice a second while `isOn`, and keeps the last result otherwise. */
export function usePolled<Value>(measure: () => Value | undefined, isOn: boolean): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    if (!isOn) return undefined;
    const poll = (): void => setValue((last) => measure() ?? last);
    poll();
    const timer = setInterval(poll, EVERY_MS);
    return () => clearInterval(timer);
  }, [isOn]);
  return value;
}
