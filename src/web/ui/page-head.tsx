import type { ComponentChildren, JSX } from 'preact';

interface PageHeadProps {
  readonly title: string;
  readonly about: string;
  /** What can be done with the page as a whole. */
  readonly children?: ComponentChildren;
}

export function PageHead({ title, about, children }: PageHeadProps): JSX.Element {
  return (
    <div class="page-head">
      <div class="grow">
        <h2>{title}</h2>
        <p class="quiet">{about}</p>
      </div>
      {children}
    </div>
  );
}
