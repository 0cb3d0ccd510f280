/**
 * Memory for an array that is sent to another thread again and again. Where threads can share memory, a message then
 * copies nothing; most pages cannot, and their messages copy it. Either way it is written only between messages.
 */
export function messageBuffer(bytes: number): ArrayBufferLike {
  return typeof SharedArrayBuffer === 'undefined' ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);
}
