const shared = ['engine', 'pixels', 'bots', 'learn', 'devices', 'synth', 'handheld', 'views', 'play'];

/** What each folder of src/ may import besides itself. docs/architecture.md says why. */
const layers = {
  engine: [],
  pixels: [],
  bots: ['engine'],
  learn: ['engine'],
  devices: ['engine', 'learn'],
  synth: ['engine'],
  handheld: ['engine', 'pixels'],
  views: ['engine', 'pixels'],
  play: ['engine', 'bots', 'learn'],
  web: shared,
  cli: shared,
};

export default {
  forbidden: [
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer}-imports`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^(src|test|bench)/', pathNot: `^src/(${[layer, ...allowed].join('|')})/` },
    })),
    {
      name: 'undeclared-layer',
      severity: 'error',
      from: { path: '^src/', pathNot: `^src/(${Object.keys(layers).join('|')})/` },
      to: {},
    },
    {
      name: 'only-cli-knows-node',
      severity: 'error',
      from: { pathNot: '^src/cli/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    exclude: { path: '\\.test\\.ts$' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
  },
};
