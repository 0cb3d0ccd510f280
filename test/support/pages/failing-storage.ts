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
