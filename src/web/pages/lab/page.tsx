import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { models } from '../../services/models.ts';
import { Controls } from './controls.tsx';
import { Inspector } from './inspector.tsx';
import { loadRuns } from './lab.ts';
import { ModelList } from './model-list.tsx';
import { Plot } from './plot.tsx';
import './lab.css';

export default function LabPage(): JSX.Element {
  useEffect(() => {
    void models.refresh();
    void loadRuns();
  }, []);
  return (
    <div class="sheet lab">
      <Controls />
      <Plot />
      <Inspector />
      <ModelList />
    </div>
  );
}
