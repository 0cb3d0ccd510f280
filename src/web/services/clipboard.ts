/** Tells whether it could. Plain HTTP has no clipboard API, and there only what is selected in a field can be copied. */
export async function copyText(
  text: string,
  field?: HTMLInputElement | HTMLTextAreaElement | null,
): Promise<boolean> {
  field?.select();
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return Boolean(field) && document.execCommand('copy');
  }
}

export function describeCopy(isCopied: boolean): string {
  return isCopied ? 'Copied.' : 'The browser would not copy it. It is selected: copy it yourself.';
}
