import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { goTo, route } from '../router.ts';

/** A file that was dropped on the app, until the page that it is for takes it. */
const dropped = signal<{ file: File; all: readonly File[]; page: string } | null>(null);

/** The pages that open files, and how such a file begins. Any other file goes to the page that is open. */
const FILE_PAGES = [
  { id: 'replays', opening: /"serpentry-replay"|"ruleset"\s*:\s*\{/ },
  { id: 'levels', opening: /"serpentry-level"/ },
  { id: 'lab', opening: /"serpentry-model"/ },
  { id: 'synth', opening: /"serpentry-patch"/ },
  { id: 'keep', opening: /"serpentry-backup"/ },
  { id: 'maps', opening: /^\s*[;#.]/ },
];

export async function deliver(file: File, all: readonly File[] = [file]): Promise<void> {
  const text = await file
    .slice(0, 200)
    .text()
    .catch(() => '');
  // Other tools' models are not text.
  const isModel = /\.(tflite|onnx|onnx\.data)$/i.test(file.name);
  const { id } =
    FILE_PAGES.find(({ id, opening }) => (isModel ? id === 'lab' : opening.test(text))) ??
    FILE_PAGES.find((page) => page.id === route.value.page) ??
    FILE_PAGES[0];
  dropped.value = { file, all, page: id };
  if (route.value.page !== id) goTo(id);
}

export function useDroppedFile(page: string, open: (first: File, all: readonly File[]) => void): void {
  const drop = dropped.value;
  useEffect(() => {
    if (drop?.page !== page) return;
    dropped.value = null;
    open(drop.file, drop.all);
  });
}
