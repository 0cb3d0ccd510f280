import { DAILY } from '../../../play/storage/documents/daily.ts';
import { storedDocument } from '../../services/storage.ts';

export const progress = storedDocument(DAILY);
