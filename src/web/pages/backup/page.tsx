import type { JSX } from 'preact';
import { PageHead } from '../../ui/page-head.tsx';
import { BackupPanel } from './backup.tsx';
import { InstallPanel } from './install.tsx';
import './backup.css';

export default function BackupPage(): JSX.Element {
  return (
    <div class="sheet narrow backup">
      <PageHead
        title="Install & backup"
        about="All that you make stays in this browser. Nothing is sent anywhere."
      />
      <InstallPanel />
      <BackupPanel />
    </div>
  );
}
