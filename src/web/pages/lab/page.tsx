import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { models } from '../../services/stored/models.ts';
import { NotKept } from './controls.tsx';
import { ModelList } from './models/model-list.tsx';
import { RunList } from './run-list.tsx';
import { earlierRuns } from './runs/lab.ts';
import { LabStage } from './stage.tsx';
import './lab.css';
import './lists.css';

export default function LabPage(): JSX.Element {
  const lists = useRef<HTMLDivElement>(null);
  useEffect(() => {
    void models.refresh();
    void earlierRuns.refresh();
  }, []);
  return (
    <>
      <LabStage onModels={() => lists.current?.scrollIntoView()} />
      <div ref={lists}>
        <div class="sheet lab-lists">
          <NotKept />
          <ModelList />
          <RunList />
        </div>
      </div>
    </>
  );
}
