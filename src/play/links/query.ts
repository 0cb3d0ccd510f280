/** Fields that chat apps, mailers and social sites add to a link to count its clicks. */
const TRACKING_FIELDS = [
  ...[
    'utm_\\w*',
    '\\w*clid',
    '[gw]braid',
    'gad_\\w+',
    'srsltid',
    '_\\w+',
    'mc_\\w+',
    'mkt_tok',
    'mtm_\\w+',
    'pk_\\w+',
  ],
  ...[
    'igsh',
    'igshid',
    'mibextid',
    'si',
    'ref',
    'ref_\\w+',
    'referrer',
    'source',
    'feature',
    'trk',
    'share_id',
    'spm',
  ],
];

/** An app that takes no notice of the `#` begins its addition with a second `?`. */
const TRACKING = new RegExp(`(^|[&?])(${TRACKING_FIELDS.join('|')})(=[^&]*)?(?=&|$)`, 'gi');

/** A query as it was before other apps passed it on: without tracking fields, HTML's `&amp;` or empty fields. */
export function cleanQuery(query: string): string {
  const fields = query
    .replace(/&(amp(;|%3B))+/gi, '&')
    .replace(TRACKING, '')
    .split('&');
  return fields.filter(Boolean).join('&');
}
