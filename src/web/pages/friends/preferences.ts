import { FRIENDS, type FriendsSettings } from '../../../play/storage/documents/friends.ts';
import { storedDocument } from '../../services/storage.ts';

export const preferences = storedDocument(FRIENDS);

export function changePreferences(change: Partial<FriendsSettings>): void {
  preferences.change((old) => ({ ...old, ...change }));
}

/** Where this copy of the app is, which is its server too if it has one. */
export function ownAddress(): string {
  return new URL('.', location.href).href;
}

export function chosenServer(): string {
  return preferences.value.server || ownAddress();
}
