/** For `before` or `evaluate`: IndexedDB refuses every write from now on. */
export function fillStorage() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException('no room', 'QuotaExceededError');
  };
}

/** For `before`: IndexedDB cannot be opened. */
export function blockStorage() {
  IDBFactory.prototype.open = () => {
    throw new DOMException('blocked', 'SecurityError');
  };
}

/** For `evaluate`: no write to IndexedDB ends until the page has gone, since each waits for this transaction. */
export async function stallStorage() {
  const { target } = await new Promise((resolve) =>
    indexedDB.open('serpentry').addEventListener('success', resolve),
  );
  const store = target.result.transaction('shelf', 'readwrite').objectStore('shelf');
  const keepBusy = () => store.count().addEventListener('success', keepBusy);
  keepBusy();
}
