import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { outOfRange } from '../../../../base/field.ts';
import { SIZE_FIELD } from '../../../../engine/board/size.ts';
import { generateMap } from '../../../../engine/maps/generate.ts';
import { RULES } from '../../../../engine/rules/rules.ts';
import type { Editor } from '../../../../play/editor/editor.ts';
import { freshSeed } from '../../../../play/setup.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { FieldInput, Setting } from '../../../ui/forms/setting.tsx';

interface BoardDialogProps {
  readonly editor: Editor;
  readonly onChange: () => void;
  readonly onClose: () => void;
}

/** Changes to the whole map. Like any other, they can be undone. */
export function BoardDialog({ editor, onChange, onClose }: BoardDialogProps): JSX.Element {
  const [sizeText, setSizeText] = useState(SIZE_FIELD.format(editor.map));
  const [densityText, setDensityText] = useState('10');
  const densityField = RULES.density.field;
  const size = SIZE_FIELD.parse(sizeText);
  const density = densityField.parse(densityText);

  function apply(change: () => void): void {
    change();
    onChange();
    onClose();
  }

  return (
    <Dialog title="Size and random walls" onClose={onClose}>
      <Setting
        label="Size"
        help="Resizing keeps the top left corner"
        problem={size ? undefined : `Size ${outOfRange(SIZE_FIELD, sizeText)}.`}
      >
        {(id) => <FieldInput id={id} control={SIZE_FIELD.control} text={sizeText} onText={setSizeText} />}
      </Setting>
      <Setting
        label={RULES.density.label}
        help={RULES.density.help}
        problem={density === undefined ? `Density ${outOfRange(densityField, densityText)}.` : undefined}
      >
        {(id) => (
          <FieldInput id={id} control={densityField.control} text={densityText} onText={setDensityText} />
        )}
      </Setting>
      <div class="row">
        <Button onClick={() => size && apply(() => editor.resize(size))}>Resize</Button>
        <Button
          onClick={() =>
            size &&
            density !== undefined &&
            apply(() => editor.replace(generateMap(size, density, freshSeed())))
          }
        >
          Replace with random walls
        </Button>
      </div>
    </Dialog>
  );
}
