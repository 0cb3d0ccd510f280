import { FRIENDS, type FriendsSettings } from '../../../play/storage/documents/friends.ts';
import { storage, stored } from '../../services/storage.ts';

export const preferences = stored(/^friends$/, FRIENDS.initial, () => storage.load(FRIENDS));

export function changePreferences(change: Partial<FriendsSettings>): void {
  preferences.value = { ...preferences.value, ...change };
  void storage.update(FRIENDS, (old) => ({ ...old, ...change }));
}

/** Where this copy of the app is, which is its server too if it has one. */
export function ownAddress(): string {
  return new URL('.', location.href).href;
}

export function chosenServer(): string {
  return preferences.value.server || ownAddress();
}
