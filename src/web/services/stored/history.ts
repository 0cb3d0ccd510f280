import { History } from '../../../play/storage/history.ts';
import { storage } from '../storage.ts';

export const gameHistory = new History(storage);
